//! Finds the pixel shaders in which new blocks could make a helper lane load from a stray address.
//!
//! The back end switches helper lanes off around an atomic or a store, and on again if derivatives
//! follow. It takes no care that a load and its address run in the same mode. Within one block they
//! do, but a block always ends with the helpers on.

use std::collections::HashSet;

use crate::llvm::{Block, Function, Opcode, Value};
use crate::site;

/// Flat, global, constant and private memory. Other loads are checked against bounds, or are scalar.
const FAULTING_SPACES: [u32; 4] = [0, 1, 4, 5];
const CONSTANT_SPACE: u32 = 4;

pub fn risks_stray_loads(function: &Function) -> bool {
    let late = after_atomics(function);
    let may_fault = |load: Value| {
        let space = load
            .operand(0)
            .ty()
            .address_space()
            .filter(|space| FAULTING_SPACES.contains(space));
        space.is_some_and(|space| space != CONSTANT_SPACE || !function.is_uniform_use(load, 0))
    };
    // The back end sinks a load towards its users.
    let is_late_load = |load: Value| {
        load.opcode() == Opcode::Load
            && load.users().any(|user| late.contains(&user))
            && may_fault(load)
    };
    let outputs_need_quads = function
        .string_attribute(c"amdgpu-ps-wqm-outputs")
        .is_some();
    (outputs_need_quads || late.iter().copied().any(needs_quads))
        && function.instructions().any(is_late_load)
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

/// The instructions that may execute after an atomic.
fn after_atomics(function: &Function) -> HashSet<Value> {
    let mut pending: Vec<Value> = function
        .instructions()
        .filter(|&instruction| site::operation(instruction).is_some())
        .filter_map(Value::next)
        .collect();
    let mut late = HashSet::new();
    while let Some(instruction) = pending.pop() {
        if late.insert(instruction) {
            match instruction.next() {
                Some(next) => pending.push(next),
                None => pending.extend(
                    instruction
                        .parent()
                        .successors()
                        .into_iter()
                        .map(Block::start),
                ),
            }
        }
    }
    late
}
