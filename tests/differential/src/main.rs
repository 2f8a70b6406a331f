//! Runs the differential test or the robustness fuzzer on any seeds, for any time.

use anyhow::{Context, Result, bail};
use differential::execution::{Differential, Filter};
use differential::generate::{KINDS, SHAPES};
use differential::parallel::{cores, for_each_seed};
use differential::robust::{self, Robustness};
use differential::target::TARGETS;
use harness::Llvm;
use std::fmt::Debug;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant, SystemTime};

const USAGE: &str = "\
usage: fuzz [OPTION]...

  --seed N       the first seed (default: taken from the clock)
  --seconds N    start no batch after this long (default: 60, unless a count is given)
  --batches N    stop after this many seeds
  --modules N    fuzz robustness with this many modules, and execute nothing
  --stop         stop at the first failure
  --jobs N       threads (default: one for each core)
  --out FOLDER   where reproducers go (default: atomopt-failures in the temporary folder)

Without --modules:
  --shape NAME   only programs of this shape
  --kind NAME    only this kind of atomic, wherever a program can have it
  --cpu NAME     only this processor
  --program N    only this program of each batch
  --no-plugin    leave the plugin out, to test the tests";

#[derive(Default)]
struct Options {
    seed: Option<u64>,
    seconds: Option<u64>,
    batches: Option<u64>,
    modules: Option<u64>,
    stop: bool,
    jobs: Option<usize>,
    out: Option<PathBuf>,
    filter: Filter,
    no_plugin: bool,
}

fn main() -> ExitCode {
    match parse(std::env::args().skip(1)).and_then(fuzz) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("fuzz: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn parse(mut args: impl Iterator<Item = String>) -> Result<Options> {
    let mut options = Options::default();
    while let Some(flag) = args.next() {
        let mut value = || args.next().with_context(|| format!("{flag} needs a value"));
        let mut number = || -> Result<u64> {
            let number = value()?.parse();
            number.with_context(|| format!("{flag} needs a number"))
        };
        match flag.as_str() {
            "--seed" => options.seed = Some(number()?),
            "--seconds" => options.seconds = Some(number()?),
            "--batches" => options.batches = Some(number()?),
            "--modules" => options.modules = Some(number()?),
            "--jobs" => options.jobs = Some(number()?.max(1) as usize),
            "--program" => options.filter.program = Some(number()?),
            "--out" => options.out = Some(value()?.into()),
            "--shape" => options.filter.shape = Some(named(SHAPES, &value()?)?),
            "--kind" => options.filter.kind = Some(named(KINDS, &value()?)?),
            "--cpu" => {
                let mut cpus: Vec<_> = TARGETS.iter().map(|(_, t)| (1, t.cpu)).collect();
                cpus.dedup();
                options.filter.cpu = Some(named(&cpus, &value()?)?.into());
            }
            "--stop" => options.stop = true,
            "--no-plugin" => options.no_plugin = true,
            "--help" => {
                println!("{USAGE}");
                std::process::exit(0);
            }
            _ => bail!("unknown option {flag}\n{USAGE}"),
        }
    }
    Ok(options)
}

fn named<T: Copy + Debug>(choices: &[(u32, T)], name: &str) -> Result<T> {
    let spell = |(_, choice): &(u32, T)| format!("{choice:?}").replace('"', "");
    let found = choices.iter().find(|c| spell(c).eq_ignore_ascii_case(name));
    let names: Vec<_> = choices.iter().map(spell).collect();
    let found = found.with_context(|| format!("{name} is none of {}", names.join(", ")))?;
    Ok(found.1)
}

/// Returns whether the plugin, or without one the rest, came through.
fn fuzz(options: Options) -> Result<bool> {
    let llvm = Llvm::get()?;
    let plugin = (!options.no_plugin).then(harness::plugin).transpose()?;
    let plugin = plugin.as_deref();
    let differential = Differential {
        llvm,
        plugin,
        filter: options.filter,
    };
    let robustness = match (options.modules, plugin) {
        (Some(_), None) => bail!("--modules needs the plugin"),
        (modules, plugin) => modules
            .and(plugin)
            .map(|plugin| Robustness { llvm, plugin }),
    };

    let clock = SystemTime::UNIX_EPOCH.elapsed()?.as_millis() as u64;
    let first = options.seed.unwrap_or(clock % 1_000_000_000 * 1000);
    let modules = options.modules.map(|count| count.div_ceil(robust::MODULES));
    let batches = options.batches.or(modules);
    let seconds = options.seconds.or(batches.is_none().then_some(60));
    let deadline = seconds.map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let failed = AtomicBool::new(false);
    let seeds = (first..first.saturating_add(batches.unwrap_or(u64::MAX)))
        .take_while(|_| deadline.is_none_or(|deadline| Instant::now() < deadline))
        .take_while(|_| !(options.stop && failed.load(Ordering::Relaxed)));
    let temporary = std::env::temp_dir().join("atomopt-failures");
    let folder = options.out.unwrap_or(temporary);

    println!("LLVM {}, seeds from {first}", llvm.major());
    let report = for_each_seed(seeds, options.jobs.unwrap_or_else(cores), |seed| {
        let report = match &robustness {
            Some(robustness) => robustness.batch(seed),
            None => differential.batch(seed),
        };
        for failure in &report.failures {
            match failure.save(&folder) {
                Ok(path) => println!("{}\n  {}", failure.headline(), path.display()),
                Err(error) => println!("{failure}\nnot saved: {error}"),
            }
            let counts = plugin.is_none() || !failure.without_plugin;
            failed.fetch_or(counts, Ordering::Relaxed);
        }
        report
    });
    println!("{report}");
    Ok(!failed.into_inner())
}
