//! The differential test and the robustness fuzzer, on fixed seeds.

use differential::execution::{Differential, Filter};
use differential::generate::{KINDS, SHAPES};
use differential::parallel::{cores, for_each_seed};
use differential::remarks::Remark;
use differential::report::Report;
use differential::robust::{MODULES, Robustness};
use differential::target::TARGETS;
use harness::Llvm;
use std::io::Write;
use std::path::Path;

const EXECUTED_BATCHES: u64 = 260;
const ODD_BATCHES: u64 = 24;

/// The names of the plugin's passed remarks. Each rewrite must be among those executed.
const REWRITES: [&str; 13] = [
    "Count",
    "Reduction",
    "Scan",
    "Iterative",
    "Chain",
    "Relayed",
    "Packed",
    "Merged",
    "Accumulated",
    "CasLoop",
    "Segments",
    "Matched",
    "Grouped",
];

/// Prints past the test runner, which would hide the figures of a test that passes.
fn conclude(report: &Report) {
    let mut terminal = std::io::stderr();
    writeln!(terminal, "\n{report}").unwrap();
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
    let kinds = KINDS.iter().map(|(_, kind)| format!("kind:{kind:?}"));
    // Private memory has nothing to combine, and older versions of LLVM lack fat pointers.
    let kinds = kinds.filter(|kind| {
        kind != "kind:FlatPrivate" && (llvm.major() >= 20 || kind != "kind:FatPointer")
    });
    for rewrite in REWRITES {
        let remark = Remark {
            passed: true,
            name: rewrite.into(),
        };
        assert!(
            report.remarks.contains_key(&remark),
            "no atomic got the remark {rewrite}"
        );
    }
    for feature in shapes.chain(targets).chain(kinds) {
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
