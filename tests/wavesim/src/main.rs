//! `wavesim JOB.json` runs one job and prints its outcome as JSON.

use std::fs::read_to_string;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use wavesim::{Job, Program};

fn read(path: &Path) -> Result<String> {
    read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

fn run() -> Result<String> {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = args.as_slice() else {
        bail!("usage: wavesim JOB.json")
    };
    let path = Path::new(path);
    let job: Job =
        serde_json::from_str(&read(path)?).with_context(|| path.display().to_string())?;
    let asm = path.with_file_name("").join(&job.asm);
    let outcome = Program::parse(&read(&asm)?)
        .and_then(|program| program.run(&job))
        .with_context(|| asm.display().to_string())?;
    Ok(serde_json::to_string(&outcome)?)
}

fn main() -> ExitCode {
    match run() {
        Ok(json) => {
            println!("{json}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("wavesim: {error:#}");
            ExitCode::FAILURE
        }
    }
}
