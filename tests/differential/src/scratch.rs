//! Temporary files.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

/// The name of a file of this process's own, which is removed when the name is dropped.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new(suffix: &str) -> Scratch {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let (process, count) = (std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Scratch(std::env::temp_dir().join(format!("atomopt-{process}-{count}-{suffix}")))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // The tool that should have written the file may have failed first.
        std::fs::remove_file(&self.0).ok();
    }
}
