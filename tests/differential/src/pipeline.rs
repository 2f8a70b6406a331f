//! How a module is compiled: the tools, the passes and their options.

use crate::dice::Dice;
use crate::oracle::Regrouping;
use crate::program::Program;
use crate::remarks::Remarks;
use crate::target::{Backend, Target};
use anyhow::Result;
use harness::{Llvm, Tool};
use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub struct Pipeline {
    pub backend: Backend,
    /// Whether `default<O2>` runs before the pass.
    pub optimise_before: bool,
    /// Whether opt is told the processor. llc always is.
    pub opt_knows_cpu: bool,
    pub fold_lanes: bool,
    /// One of the two names of the pass.
    pub name: &'static str,
    pub strategy: &'static str,
    pub fp: &'static str,
    pub volatile: &'static str,
    /// Whether `default<O3>` runs after the pass.
    pub optimise_after: bool,
    /// The strategy of LLVM's own pass in llc.
    pub llvm_strategy: &'static str,
}

/// One command of a pipeline. Each reads the text that the one before it wrote.
pub enum Step {
    Other(Tool),
    Plugin(Tool),
}

impl Pipeline {
    /// The pass with its default options, and then llc with LLVM's pass off.
    pub fn plain(target: Target, llvm: &Llvm) -> Pipeline {
        Pipeline {
            backend: Backend {
                target,
                llvm: llvm.major(),
                global_isel: false,
            },
            optimise_before: false,
            opt_knows_cpu: true,
            fold_lanes: false,
            name: "atomopt",
            strategy: "auto",
            fp: "lanes",
            volatile: "combine",
            optimise_after: false,
            llvm_strategy: "None",
        }
    }

    pub fn random(target: Target, llvm: &Llvm, dice: &mut Dice) -> Pipeline {
        let plain = Pipeline::plain(target, llvm);
        let mut pipeline = Pipeline {
            backend: Backend {
                global_isel: dice.chance(8),
                ..plain.backend
            },
            optimise_before: dice.chance(35),
            opt_knows_cpu: dice.chance(90),
            fold_lanes: dice.chance(30),
            name: dice.pick(&["atomopt", "amdgpu-atomic-optimizer"]),
            strategy: dice.weighted(&[(6, "auto"), (3, "dpp"), (2, "iterative")]),
            fp: dice.weighted(&[(5, "lanes"), (3, "fast"), (1, "exact")]),
            volatile: dice.weighted(&[(4, "combine"), (1, "keep")]),
            optimise_after: dice.chance(15),
            llvm_strategy: dice.weighted(&[(10, "None"), (1, "Iterative"), (1, "DPP")]),
        };
        // Before LLVM 20, GlobalISel's ballots count inactive lanes. Before 22, it cannot select some
        // vectors that the optimiser forms.
        pipeline.backend.global_isel &=
            llvm.major() >= if pipeline.optimise_after { 22 } else { 20 };
        // The optimiser exposes our atomics to LLVM's pass, which before 21 crashes on short integers.
        if pipeline.optimise_after && llvm.major() < 21 {
            pipeline.llvm_strategy = "None";
        }
        pipeline
    }

    /// Which float sums of a program this pipeline may regroup.
    pub fn regrouping(&self, program: &Program) -> Regrouping {
        // LLVM's own pass regroups whatever ours leaves alone, and minds no overflow.
        if self.llvm_strategy != "None" {
            Regrouping::Any
        } else if self.fp == "exact" || program.strictfp {
            Regrouping::None
        } else if self.fp == "fast" || program.any_site(|site| site.reassoc) {
            Regrouping::Any
        } else {
            Regrouping::Lanes
        }
    }

    /// The pass and its options, as `-passes` spells them.
    pub fn pass(&self) -> String {
        let Pipeline {
            name,
            strategy,
            fp,
            volatile,
            ..
        } = self;
        let lanes = if self.fold_lanes {
            "atomopt-fold-lanes,"
        } else {
            ""
        };
        format!("{lanes}{name}<strategy={strategy};fp={fp};volatile={volatile}>")
    }

    pub fn opt(&self, llvm: &Llvm, passes: &str) -> Tool {
        let target = self.opt_knows_cpu.then(|| self.backend.target.flags());
        let opt = llvm.tool("opt").arg("-S").args(target.unwrap_or_default());
        opt.arg(format!("-passes={passes}"))
    }

    pub fn opt_with_plugin(&self, llvm: &Llvm, plugin: &Path, passes: &str) -> Tool {
        let load = format!("-load-pass-plugin={}", plugin.display());
        self.opt(llvm, passes).arg(load)
    }

    pub fn llc(&self, llvm: &Llvm) -> Tool {
        let strategy = format!("-amdgpu-atomic-optimizer-strategy={}", self.llvm_strategy);
        let llc = llvm.tool("llc").args(self.backend.target.flags());
        llc.arg(strategy)
            .args(self.backend.global_isel.then_some("-global-isel"))
    }

    /// The commands from IR to assembly. Without a plugin, they compile the program as it is.
    pub fn steps(&self, llvm: &Llvm, plugin: Option<&Path>) -> Vec<Step> {
        let optimise = |wanted: bool, passes| wanted.then(|| Step::Other(self.opt(llvm, passes)));
        let pass = |plugin| Step::Plugin(self.opt_with_plugin(llvm, plugin, &self.pass()));
        let steps = [
            optimise(self.optimise_before, "default<O2>"),
            plugin.map(pass),
            optimise(self.optimise_after, "default<O3>"),
            Some(Step::Other(self.llc(llvm).arg("-verify-machineinstrs"))),
        ];
        steps.into_iter().flatten().collect()
    }
}

impl Step {
    pub fn tool(&self) -> &Tool {
        match self {
            Step::Other(tool) | Step::Plugin(tool) => tool,
        }
    }
}

/// Runs the steps. Returns what the last one wrote, and the plugin's remarks.
///
/// It is an error if the plugin did not make exactly one remark for each atomic that it was given.
pub fn run(steps: &[Step], module: &str) -> Result<(String, Remarks)> {
    let (mut text, mut remarks) = (module.to_string(), Remarks::default());
    for step in steps {
        text = match step {
            Step::Other(tool) => tool.pipe(&text)?.stdout,
            Step::Plugin(tool) => {
                let output;
                (output, remarks) = Remarks::collect(tool, &text)?;
                remarks.check_one_for_each_atomic(&text)?;
                output.stdout
            }
        };
    }
    Ok((text, remarks))
}
