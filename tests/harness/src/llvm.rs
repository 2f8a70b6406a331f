//! Where LLVM and the plugin are, and what that LLVM can do.

use crate::{Error, Result, Tool};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

/// An installed LLVM.
#[derive(Debug)]
pub struct Llvm {
    bin: PathBuf,
    major: u32,
    cpus: Vec<String>,
}

impl Llvm {
    /// The LLVM under test. It is looked for once in a process.
    pub fn get() -> Result<&'static Llvm> {
        static LLVM: OnceLock<Result<Llvm>> = OnceLock::new();
        LLVM.get_or_init(Llvm::find).as_ref().map_err(Error::clone)
    }

    /// The major version, such as 22.
    pub fn major(&self) -> u32 {
        self.major
    }

    /// Whether the AMDGPU back end knows a processor, such as `gfx1200`.
    pub fn has_cpu(&self, cpu: &str) -> bool {
        self.cpus.iter().any(|known| known == cpu)
    }

    /// A command line that starts with one of LLVM's programs, such as `opt`.
    pub fn tool(&self, name: &str) -> Tool {
        Tool::new(self.bin.join(name))
    }

    fn find() -> Result<Llvm> {
        let bin = bin_folder()?;
        let llc = || Tool::new(bin.join("llc"));
        let version = llc().arg("--version").run()?.stdout;
        let major = parse_major(&version)
            .ok_or_else(|| Error(format!("`llc --version` names no version:\n{version}")))?;
        let help = llc().args(["-mtriple=amdgcn", "-mcpu=help"]).run()?.stderr;
        let cpus = parse_cpus(&help);
        Ok(Llvm { bin, major, cpus })
    }
}

/// The plugin under test.
pub fn plugin() -> Result<PathBuf> {
    let built = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/release/libatomopt.so");
    let path = env::var_os("ATOMOPT_PLUGIN").map_or(built, PathBuf::from);
    path.canonicalize().map_err(|cause| {
        Error(format!(
            "no plugin at {}: {cause}\nRun `make build`, or set ATOMOPT_PLUGIN.",
            path.display()
        ))
    })
}

fn bin_folder() -> Result<PathBuf> {
    if let Some(folder) = env::var_os("ATOMOPT_LLVM_BIN") {
        return Ok(folder.into());
    }
    match Tool::new("llvm-config-22").arg("--bindir").run() {
        Ok(output) => Ok(output.stdout.trim().into()),
        Err(cause) => Err(Error(format!(
            "{cause}\nSet ATOMOPT_LLVM_BIN to the folder that holds opt and llc."
        ))),
    }
}

fn parse_major(version: &str) -> Option<u32> {
    let (_, number) = version.split_once("LLVM version ")?;
    number.split('.').next()?.parse().ok()
}

fn parse_cpus(help: &str) -> Vec<String> {
    help.lines()
        .filter(|line| line.ends_with(" processor."))
        .filter_map(|line| line.split_whitespace().next())
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_version_of_any_vendor() {
        assert_eq!(parse_major("Debian LLVM version 22.1.8\n"), Some(22));
        assert_eq!(parse_major("LLVM:\n  LLVM version 18.1.8\n"), Some(18));
        assert_eq!(parse_major("gcc 12.2.0"), None);
    }

    #[test]
    fn tells_processors_from_features() {
        let help = "  gfx900 - Select the gfx900 processor.\n  dpp - Support DPP extension.\n";
        assert_eq!(parse_cpus(help), ["gfx900"]);
    }
}
