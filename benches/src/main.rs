//! The benchmark: generated code and compile time, beside LLVM's own pass. It prints Markdown, and
//! `docs/performance.md` explains the figures.

mod code;
mod options;
mod report;
mod time;

use std::process::ExitCode;

use anyhow::Result;

use options::{Options, USAGE};

fn run(options: &Options) -> Result<()> {
    std::fs::create_dir_all(&options.folder)?;
    let report = report::Report::new(options.update.clone());
    if options.code {
        code::run(options, &report)?;
    }
    if options.time {
        time::run(options, &report)?;
    }
    Ok(())
}

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if args.iter().any(|arg| arg == "--help") {
        print!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let result = Options::parse(&args).and_then(|options| {
        let result = run(&options);
        if !options.keep {
            std::fs::remove_dir_all(&options.folder).ok();
        }
        result
    });
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("bench: {error:#}");
            ExitCode::FAILURE
        }
    }
}
