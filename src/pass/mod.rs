//! The two passes: each finds its instructions, plans, rewrites, and reports.

mod atomics;
mod fold_lanes;
mod report;

pub use atomics::optimize_atomics;
pub use fold_lanes::fold_lanes;

use crate::llvm::{Function, Opcode, Value};
use crate::target::Target;

/// How a pass came to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invocation {
    ByName,
    /// In a default pipeline, where a function without a CPU may be library code for any.
    Pipeline,
}

/// What a pass did to a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    None,
    Instructions,
    /// The dominator tree is up to date.
    ControlFlow,
}

pub fn target_of(function: &Function) -> Target {
    Target::new(function.cpu(), |feature| function.has_feature(feature))
}

/// New convergent calls would need bundles in a function that has such an instruction.
fn makes_convergence_token(instruction: Value) -> bool {
    instruction.opcode() == Opcode::Call
        && instruction
            .intrinsic()
            .starts_with("llvm.experimental.convergence.")
}
