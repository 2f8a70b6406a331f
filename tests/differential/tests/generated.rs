//! The differential test and the robustness fuzzer, on fixed seeds.

use differential::execution::{Differential, Filter};
use differential::generate::{KINDS, SHAPES};
use differential::parallel::{cores, for_each_seed};
use differential::report::Report;
use differential::robust::{MODULES, Robustness};
use differential::target::TARGETS;
use harness::Llvm;
use std::io::Write;
use std::path::Path;

const EXECUTED_BATCHES: u64 = 160;
const ODD_BATCHES: u64 = 24;

/// Prints past the test runner, which would hide the figures of a test that passes.
fn conclude(report: &Report) {
    writeln!(std::io::stderr(), "\n{report}").unwrap();
    report.assert_no_failures(&Path::new(env!("CARGO_TARGET_TMPDIR")).join("failures"));
}

#[test]
fn generated_programs_match_a_serial_order() {
    let (llvm, plugin) = (Llvm::get().unwrap(), harness::plugin().unwrap());
    let test = Differential {
        llvm,
        plugin: Some(&plugin),
        filter: Filter::default(),
    };
    let report = for_each_seed(0..EXECUTED_BATCHES, cores(), |seed| test.batch(seed));
    conclude(&report);

    let executions = report.count("executions");
    assert!(executions >= 5000);
    assert!(report.count("inputs undecided") < executions / 50);

    let shapes = SHAPES.iter().map(|(_, shape)| format!("shape:{shape:?}"));
    let targets = TARGETS.iter().map(|(_, target)| format!("target:{target}"));
    let _ = KINDS;
    for feature in shapes.chain(targets) {
        let rewritten = report.rewritten.contains_key(&feature);
        assert!(rewritten, "nothing was rewritten for {feature}");
    }
}

#[test]
fn odd_modules_survive_the_pass() {
    let (llvm, plugin) = (Llvm::get().unwrap(), harness::plugin().unwrap());
    let test = Robustness {
        llvm,
        plugin: &plugin,
    };
    let report = for_each_seed(0..ODD_BATCHES, cores(), |seed| test.batch(seed));
    conclude(&report);

    let modules = ODD_BATCHES * MODULES;
    assert_eq!(report.count("modules"), modules);
    assert!(report.count("compiled by llc") > modules / 2);
    let rewrites = report.remarks.iter().filter(|(remark, _)| remark.passed);
    assert!(rewrites.map(|(_, count)| count).sum::<u64>() > modules / 5);
}
