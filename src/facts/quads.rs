//! Finds the pixel shaders in which new blocks could let helper lanes act on garbage.
//!
//! The back end switches helper lanes off around a write, and on again if derivatives follow. What
//! it computes in between is garbage in those lanes, yet it may use that later as the address of a
//! load, or read it from the first lane. Each new block is one more such switch.

use std::collections::HashSet;

use super::motion::following;
use crate::llvm::{Function, Opcode, Value};
use crate::site;

/// Whether derivatives and a `rewritten` atomic both follow some other write.
pub fn wakes_stale_helpers(function: &Function, rewritten: impl Fn(Value) -> bool) -> bool {
    let writes = |&instruction: &Value| {
        instruction.opcode() == Opcode::Store
            || instruction.intrinsic().contains(".store")
            || (site::operation(instruction).is_some() && !rewritten(instruction))
    };
    let late = following(function.instructions().filter(writes).collect());
    late.iter().copied().any(&rewritten) && wakes_helpers(function, late)
}

/// Whether derivatives follow one of `instructions`.
pub fn precede_derivatives(function: &Function, instructions: Vec<Value>) -> bool {
    wakes_helpers(function, following(instructions))
}

fn wakes_helpers(function: &Function, late: HashSet<Value>) -> bool {
    function
        .string_attribute(c"amdgpu-ps-wqm-outputs")
        .is_some()
        || late.into_iter().any(needs_quads)
}

fn needs_quads(instruction: Value) -> bool {
    let Some(name) = instruction.intrinsic().strip_prefix("llvm.amdgcn.") else {
        return false;
    };
    let samples = ["image.sample", "image.gather4", "image.getlod"]
        .iter()
        .any(|kind| name.starts_with(kind));
    let has_level = name
        .split('.')
        .any(|word| matches!(word, "l" | "lz" | "d" | "cd"));
    name == "wqm" || (samples && !has_level)
}
