//! Compile time and memory, through each host.

mod generate;
mod hosts;
mod process;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use harness::Tool;

use crate::options::Options;
use crate::report::{Report, table};
use generate::Shape;
use hosts::{Hosts, Module, Pass};
use process::Usage;

/// Each pass, and a word of its name in `-time-passes`.
const PASSES: [(Pass, &str); 2] = [(Pass::Llvm, "AtomicOptimizer"), (Pass::Ours, "AtomoptPass")];

struct Input {
    name: String,
    /// How many atomics, if it was generated with some.
    atomics: usize,
    modules: Vec<Module>,
}

fn ir_files(folder: &Path, files: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot read {folder:?}"))? {
        let path = entry?.path();
        if path.is_dir() {
            ir_files(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "ll") {
            files.push(path);
        }
    }
    Ok(())
}

fn inputs(options: &Options, hosts: &Hosts) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    if let Some(folder) = options
        .real
        .as_ref()
        .filter(|_| options.inputs.keeps("real"))
    {
        let mut files = Vec::new();
        ir_files(folder, &mut files)?;
        ensure!(!files.is_empty(), "no .ll file under {folder:?}");
        let prepare = |(n, file): (usize, &PathBuf)| hosts.prepare(file, &format!("real-{n}"));
        let modules = files
            .iter()
            .enumerate()
            .map(prepare)
            .collect::<Result<_>>()?;
        inputs.push(Input {
            name: format!("real ({} modules)", files.len()),
            atomics: 0,
            modules,
        });
    }
    let mut add = |name: String, atomics, text: &dyn Fn() -> String| -> Result<()> {
        if options.inputs.keeps(&name) {
            let file = options.folder.join(format!("{name}.ll"));
            fs::write(&file, text())?;
            inputs.push(Input {
                modules: vec![hosts.prepare(&file, &name)?],
                name,
                atomics,
            });
        }
        Ok(())
    };
    add("shader".into(), 0, &|| {
        include_str!("../../kernels/shader.ll").into()
    })?;
    add("no-atomics".into(), 0, &generate::without_atomics)?;
    for shape in Shape::all() {
        for &size in &options.sizes {
            add(format!("{}-{size}", shape.name()), size, &|| {
                shape.module(size)
            })?;
        }
    }
    ensure!(!inputs.is_empty(), "the filter leaves no input");
    Ok(inputs)
}

/// Each rival's fastest run on each module, summed. Rivals take turns, so that a busy spell hits
/// them alike.
fn race<const N: usize>(
    input: &Input,
    options: &Options,
    rivals: impl Fn(&Module) -> Result<[Vec<Tool>; N]>,
) -> Result<[Option<Usage>; N]> {
    let mut totals = std::array::from_fn(|_| Some(Usage::default()));
    for module in &input.modules {
        let rivals = rivals(module)?;
        let mut fastest = [const { None::<Usage> }; N];
        let mut budget = options.budget / input.modules.len() as f64;
        for _ in 0..options.runs {
            for (tools, fastest) in rivals.iter().zip(&mut fastest) {
                let usage = process::run(tools, options.timeout)?;
                budget -= usage.as_ref().map_or(f64::INFINITY, |usage| usage.seconds);
                let runs = fastest.take().into_iter().chain(usage);
                *fastest = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds));
            }
            if budget < 0.0 {
                break;
            }
        }
        for (total, usage) in totals.iter_mut().zip(fastest) {
            *total = total
                .take()
                .zip(usage)
                .map(|(total, usage)| total.then(usage));
        }
    }
    Ok(totals)
}

/// A figure of each run, side by side.
fn figures(usages: &[Option<Usage>], figure: impl Fn(&Usage) -> String) -> String {
    let cells = usages
        .iter()
        .map(|usage| usage.as_ref().map_or("timeout".into(), &figure));
    cells.collect::<Vec<_>>().join(" / ")
}

/// The time of LLVM's pass and of ours, and the ratio.
fn times(usages: &[Option<Usage>]) -> String {
    let text = figures(usages, |usage| format!("{:.0}", usage.seconds * 1e3));
    match usages {
        [Some(llvm), Some(ours)] => format!("{text} ({:.2})", ours.seconds / llvm.seconds),
        _ => text,
    }
}

fn megabytes(usage: &Usage) -> String {
    format!("{:.0}", usage.peak_bytes as f64 / 1e6)
}

fn opt_row(input: &Input, hosts: &Hosts, options: &Options) -> Result<Vec<String>> {
    let usages = race(input, options, |module| {
        let [llvm, ours] = PASSES.map(|(pass, _)| vec![hosts.opt(module, pass)]);
        Ok([vec![hosts.bare_opt(module)], llvm, ours])
    })?;
    let timed = race(input, options, |module| {
        Ok(PASSES.map(|(pass, _)| vec![hosts.opt(module, pass).arg("-time-passes")]))
    })?;
    let in_pass = timed.into_iter().zip(PASSES).map(|(usage, (_, word))| {
        let seconds = |usage: &Usage| process::seconds_in_pass(&usage.messages, word);
        figures(&[usage], |usage| format!("{:.1}", seconds(usage) * 1e3))
    });
    let in_pass = in_pass.collect::<Vec<_>>().join(" / ");
    Ok(vec![
        input.name.clone(),
        times(&usages[1..]),
        in_pass,
        figures(&usages, megabytes),
    ])
}

fn back_end_row(
    input: &Input,
    names: &[&str],
    hosts: &Hosts,
    options: &Options,
) -> Result<Vec<String>> {
    let mut row = vec![input.name.clone()];
    let mut memory = Vec::new();
    for host in names {
        let usages = race(input, options, |module| {
            let [llvm, ours] = PASSES.map(|(pass, _)| hosts.commands(host, module, pass));
            Ok([llvm?, ours?])
        })?;
        row.push(times(&usages));
        memory.push(usages);
    }
    let peak = |pass: usize| {
        let usages = memory.iter().filter_map(|usages| usages[pass].clone());
        usages.max_by_key(|usage| usage.peak_bytes)
    };
    row.push(figures(&[peak(0), peak(1)], megabytes));
    Ok(row)
}

pub fn run(options: &Options, report: &Report) -> Result<()> {
    let hosts = Hosts::new(options)?;
    let names = hosts.names()?;
    let inputs = inputs(options, &hosts)?;
    let rows = |largest: usize, row: &dyn Fn(&Input) -> Result<Vec<String>>| {
        let chosen = inputs.iter().filter(|input| input.atomics <= largest);
        let announced = chosen.inspect(|input| eprintln!("timing {}", input.name));
        announced.map(row).collect::<Result<Vec<_>>>()
    };
    let legend = "CPU milliseconds with LLVM's pass / with atomopt (and their ratio)";
    if names.contains(&"opt") {
        let header = [
            "Input",
            "opt",
            "In the pass",
            "Peak MB: no pass / LLVM / atomopt",
        ];
        let rows = rows(usize::MAX, &|input| opt_row(input, &hosts, options))?;
        report.section("opt", &format!("{legend}.\n\n{}", table(&header, &rows)))?;
    }
    let back_ends: Vec<_> = names.into_iter().filter(|&name| name != "opt").collect();
    if !back_ends.is_empty() {
        let header = [&["Input"], &back_ends[..], &["Peak MB"]].concat();
        let rows = rows(options.largest, &|input| {
            back_end_row(input, &back_ends, &hosts, options)
        })?;
        let text = format!(
            "{legend}, down to an object file.\n\n{}",
            table(&header, &rows)
        );
        report.section("hosts", &text)?;
    }
    Ok(())
}
