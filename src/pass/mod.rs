//! The two passes: each finds its instructions, plans, rewrites, and reports.

mod atomics;
mod fold_lanes;
mod report;

pub use atomics::optimize_atomics;
pub use fold_lanes::fold_lanes;

use crate::facts::launched_lanes;
use crate::llvm::{Convention, Function, Opcode, Value};
use crate::site;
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

/// Whether LLVM takes the result of `instruction` for uniform although it is an atomic, as it does
/// for a few intrinsics. Nothing that it says about the function's uniformity can then be trusted.
fn fools_uniformity(function: &Function, instruction: Value) -> bool {
    let is_uniform_in = |user: Value| {
        (0..)
            .zip(user.operands())
            .any(|(index, operand)| operand == instruction && function.is_uniform_use(user, index))
    };
    instruction.opcode() == Opcode::Call
        && site::operation(instruction).is_some()
        && function.is_reachable(instruction.parent())
        && instruction.users().any(is_uniform_in)
        && launched_lanes(function, target_of(function)) > 1
}

/// Whether new convergent calls would need bundles: in the function, or in a caller with tokens
/// once the function has become convergent.
fn meets_convergence_tokens(function: &Function) -> bool {
    let sources = [
        c"llvm.experimental.convergence.entry",
        c"llvm.experimental.convergence.anchor",
    ];
    let makes_token = |instruction: Value| {
        instruction
            .intrinsic()
            .starts_with("llvm.experimental.convergence.")
    };
    let surprises_callers =
        || function.convention() == Convention::Callable && !function.has_attribute("convergent");
    sources
        .into_iter()
        .any(|source| function.module_declares(source))
        && (surprises_callers() || function.instructions().any(makes_token))
}
