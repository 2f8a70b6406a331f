//! Finds LLVM's tools and the plugin, and runs them, for the execution tests and the benchmark.
//!
//! | Variable | Meaning | Default |
//! |---|---|---|
//! | `ATOMOPT_LLVM_BIN` | the folder that holds `opt`, `llc` and `clang` | `llvm-config-22 --bindir` |
//! | `ATOMOPT_PLUGIN` | the plugin, built for that LLVM | `target/release/libatomopt.so` |

mod llvm;
mod tool;

pub use llvm::{Llvm, plugin};
pub use tool::{Output, Tool};

/// A tool that is missing or that failed, described for the person who reads the test log.
#[derive(Clone)]
pub struct Error(String);

pub type Result<T> = std::result::Result<T, Error>;

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

/// The same text as `Display`, so that `unwrap` prints a tool's messages with their line breaks.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}
