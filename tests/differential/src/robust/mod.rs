//! The robustness fuzzer: odd modules go through the pass and llc, and nothing is executed.
//!
//! For each module: opt does not crash, the IR verifies, the dominator tree that the pass leaves is
//! right, a second run changes nothing, and llc compiles the output if it compiles the input.
//!
//! The pass sees one function at a time, so the modules of a batch are joined into one for each
//! tool. A batch that fails is split until the module at fault stands alone.

mod dominators;
mod graph;
mod snippets;
mod stress;

use crate::dice::Dice;
use crate::emit::{self, Unit};
use crate::generate::{self, Request, SHAPES};
use crate::pipeline::Pipeline;
use crate::remarks::Remarks;
use crate::report::{Failure, Report};
use crate::target::{TARGETS, Target};
use anyhow::{Result, ensure};
use harness::{Llvm, Tool};
use snippets::Dialect;
use std::path::Path;

/// The modules of a batch.
pub const MODULES: u64 = 20;

/// Targets that wavesim may not execute, but that the pass must compile for.
const MORE_TARGETS: &[(u32, Target)] = &[
    (1, Target::new("gfx600", 64)),
    (1, Target::new("gfx908", 64)),
    (1, Target::new("gfx950", 64)),
    (1, Target::new("gfx1010", 64)),
    (1, Target::new("gfx1151", 32)),
    (2, Target::new("gfx1250", 32)),
];

const OTHER_TRIPLES: &[&str] = &[
    "x86_64-unknown-linux-gnu",
    "nvptx64-nvidia-cuda",
    "r600-unknown-unknown",
];

pub struct Robustness<'a> {
    pub llvm: &'a Llvm,
    pub plugin: &'a Path,
}

struct Batch<'a> {
    test: &'a Robustness<'a>,
    seed: u64,
    pipeline: Pipeline,
    triple: &'static str,
    dialect: Dialect,
    debug_info: bool,
}

#[derive(Clone)]
struct Module {
    name: String,
    unit: Unit,
}

impl Robustness<'_> {
    pub fn batch(&self, seed: u64) -> Report {
        let mut dice = Dice::new(&[seed]);
        let known = |target: Target| match target.cpu {
            // Earlier versions know the name, and little else of it.
            "gfx1250" => self.llvm.major() >= 22,
            cpu => self.llvm.has_cpu(cpu),
        };
        let target = dice.weighted_if(&[TARGETS, MORE_TARGETS].concat(), known);
        let target = target.expect("every version knows gfx900");
        let mut pipeline = Pipeline::random(target, self.llvm, &mut dice);
        pipeline.backend.global_isel = false;
        pipeline.llvm_strategy = "None";
        let shaders = target.generation() < 7 || target.has_graphics() && dice.chance(25);
        let triple = match dice.below(40) {
            0 | 1 => dice.pick(OTHER_TRIPLES),
            2..8 if shaders => "amdgcn-mesa-mesa3d",
            _ => emit::triple(shaders),
        };
        pipeline.opt_knows_cpu &= triple.starts_with("amdgcn");
        let batch = Batch {
            test: self,
            seed,
            pipeline,
            triple,
            dialect: Dialect {
                backend: pipeline.backend,
                shaders,
                beyond_llc: dice.chance(15),
                tokens: dice.chance(75),
            },
            // Before 21, llc may never finish with a debug value that follows a demote.
            debug_info: dice.chance(25) && (!shaders || self.llvm.major() >= 21),
        };
        let mut report = Report::default();
        let modules: Vec<_> = (0..MODULES)
            .map(|index| batch.module(index, &mut report))
            .collect();
        batch.check(&modules, &mut report);
        report
    }
}

impl Batch<'_> {
    fn module(&self, index: u64, report: &mut Report) -> Module {
        let (name, backend) = (format!("m{}_{index}", self.seed), self.pipeline.backend);
        let mut dice = Dice::new(&[self.seed, index]);
        let executable = TARGETS.iter().any(|(_, target)| *target == backend.target);
        let (source, unit) = match dice.below(20) {
            0..3 if executable => {
                let request = Request {
                    backend,
                    shaders: self.dialect.shaders,
                    kind: None,
                };
                let program = generate::program(name.clone(), dice.weighted(SHAPES), request, dice);
                ("from the generator", emit::unit(&program, backend.llvm))
            }
            3..6 if backend.target.generation() >= 7 => {
                let unit = stress::unit(&name, self.test.llvm, self.dialect, dice);
                ("from llvm-stress", unit.expect("llvm-stress runs"))
            }
            _ => ("random graphs", graph::unit(&name, self.dialect, dice)),
        };
        report.add(source, 1);
        Module { name, unit }
    }

    fn text(&self, modules: &[Module]) -> String {
        emit::module(self.triple, modules.iter().map(|module| &module.unit))
    }

    fn check(&self, modules: &[Module], report: &mut Report) {
        let input = self.text(modules);
        let (output, remarks) = match self.optimise(&input) {
            Ok(result) => result,
            Err(error) => return self.narrow(modules, &error.to_string(), report),
        };
        let compiles = !self.dialect.beyond_llc && self.triple.starts_with("amdgcn");
        if compiles && let Err(error) = self.llc().pipe(&output) {
            if modules.len() > 1 || self.compiles_without_plugin(&input) {
                return self.narrow(modules, &error.to_string(), report);
            }
            report.add("that llc rejects as they are", 1);
        } else if compiles {
            report.add("compiled by llc", modules.len());
        }
        report.add("modules", modules.len());
        report.add_remarks(remarks.all());
    }

    fn narrow(&self, modules: &[Module], message: &str, report: &mut Report) {
        let earlier = report.failures.len();
        let rejected = report.count("that llc rejects as they are");
        if modules.len() > 1 {
            let named = |module: &Module| message.contains(&format!("@{}'", module.name));
            let mut parts: [Vec<Module>; 2] =
                modules.iter().cloned().partition::<Vec<_>, _>(named).into();
            if parts.iter().any(Vec::is_empty) {
                let (front, back) = modules.split_at(modules.len() / 2);
                parts = [front.into(), back.into()];
            }
            parts.iter().for_each(|part| self.check(part, report));
        }
        // What no part explains is a failure of these modules together.
        if report.failures.len() > earlier
            || report.count("that llc rejects as they are") > rejected
        {
            return;
        }
        let module = self.text(modules);
        report.failures.push(Failure {
            name: modules[0].name.clone(),
            message: message.into(),
            without_plugin: self.prepare().pipe(&module).is_err(),
            module,
            commands: vec![self.first_run().to_string(), self.llc().to_string()],
            job: None,
            rerun: format!("--seed {} --modules {MODULES}", self.seed),
        });
    }

    fn optimise(&self, input: &str) -> Result<(String, Remarks)> {
        let (once, remarks) = Remarks::collect(&self.first_run(), input)?;
        dominators::compare(&once.stderr)?;
        if self.triple.starts_with("amdgcn") {
            remarks.check_one_for_each_atomic(input)?;
        } else {
            self.ensure_no_change(input, "the pass changed another triple")?;
        }
        self.ensure_no_change(&once.stdout, "a second run changed the module")?;
        Ok((once.stdout, remarks))
    }

    /// Has opt itself compare each function before and after the atomic pass. The lane pass stays
    /// out of it, since it may fold shuffles that the first run wrote.
    fn ensure_no_change(&self, module: &str, complaint: &str) -> Result<()> {
        let pipeline = Pipeline {
            fold_lanes: false,
            ..self.pipeline
        };
        let test = self.test;
        let opt = pipeline.opt_with_plugin(test.llvm, test.plugin, &pipeline.pass());
        let log = opt
            .args(["-print-changed", "-disable-output"])
            .pipe(module)?
            .stderr;
        let mut verdicts = log
            .lines()
            .filter(|line| line.starts_with("*** IR Dump After"));
        let change = verdicts.find(|line| !line.contains("omitted because no change"));
        ensure!(log.contains("*** IR Dump At Start"), "opt compared nothing");
        ensure!(change.is_none(), "{complaint}\n{change:?}");
        Ok(())
    }

    fn preparation(&self) -> &'static str {
        if self.debug_info {
            "debugify"
        } else {
            "verify"
        }
    }

    /// opt without the plugin.
    fn prepare(&self) -> Tool {
        self.pipeline.opt(self.test.llvm, self.preparation())
    }

    fn first_run(&self) -> Tool {
        let checked = dominators::around(&self.pipeline.pass());
        let passes = format!("{},function({checked})", self.preparation());
        let test = self.test;
        self.pipeline
            .opt_with_plugin(test.llvm, test.plugin, &passes)
    }

    /// The machine verifier rejects convergence tokens.
    fn llc(&self) -> Tool {
        let verify = (!self.dialect.tokens).then_some("-verify-machineinstrs");
        self.pipeline.llc(self.test.llvm).args(verify)
    }

    fn compiles_without_plugin(&self, input: &str) -> bool {
        let prepared = self.prepare().pipe(input);
        prepared.and_then(|ir| self.llc().pipe(&ir.stdout)).is_ok()
    }
}
