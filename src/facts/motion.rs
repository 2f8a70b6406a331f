//! What an atomic may move past, and how its address comes along.

use std::collections::HashSet;

use super::Survey;
use crate::llvm::{Block, Opcode, Value};
use crate::operator::Ordering;
use crate::site::{self, Site};

const DEPTH: u32 = 6;

/// Whether a relaxed atomic may happen after an instruction, instead of before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crossing {
    Free,
    UnlessAliased,
    Never,
}

pub fn crossing(instruction: Value) -> Crossing {
    let effects = instruction.effects();
    let name = instruction.intrinsic();
    if effects.only_a_hint {
        return Crossing::Free;
    }
    if !effects.returns || effects.volatile || site::has_volatile_policy(instruction) {
        return Crossing::Never;
    }
    // An atomic that is read, or that orders, may be what a thread waits on.
    let plain = match instruction.opcode() {
        Opcode::Load | Opcode::Store => !effects.atomic,
        Opcode::AtomicRmw => {
            !instruction.is_used() && instruction.ordering() == Ordering::default()
        }
        Opcode::Call if site::operation(instruction).is_some() => !instruction.is_used(),
        Opcode::Call if name.is_empty() || name.contains("atomic") => return Crossing::Never,
        _ if !effects.touches_memory && !effects.has_side_effects => return Crossing::Free,
        Opcode::Call => {
            !effects.has_side_effects
                || name.starts_with("llvm.lifetime.")
                || name.ends_with(".buffer.store")
        }
        _ => false,
    };
    if plain {
        Crossing::UnlessAliased
    } else {
        Crossing::Never
    }
}

/// These instructions, and all that may execute after them.
pub(super) fn following(mut pending: Vec<Value>) -> HashSet<Value> {
    let mut reached = HashSet::new();
    while let Some(instruction) = pending.pop() {
        if reached.insert(instruction) {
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
    reached
}

/// One step in making a value available in another block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carry {
    /// Execute the instruction again.
    Recompute(Value),
    /// Take it from a lane that computed it.
    Fetch(Value),
}

impl Survey<'_> {
    /// Whether two admitted atomics may trade places, even on one address.
    pub(super) fn commute(&self, a: &Site, b: &Site) -> bool {
        let is_free = |site| Site::is_movable(site) && self.regroups_freely(site);
        a.operator == b.operator
            && a.operator.commutes()
            && a.number == b.number
            && is_free(a)
            && is_free(b)
    }

    /// Adds the steps that bring `value` to where only `available` values are, inputs first.
    pub(super) fn carry(
        &self,
        value: Value,
        available: &impl Fn(Value) -> bool,
        steps: &mut Vec<Carry>,
    ) {
        if !recompute(value, available, is_pure, DEPTH, steps)
            && !steps.contains(&Carry::Fetch(value))
        {
            steps.push(Carry::Fetch(value));
        }
    }
}

/// Whether `instruction` gives the same result wherever it gets the same operands.
pub(super) fn is_pure(instruction: Value) -> bool {
    let effects = instruction.effects();
    effects.speculatable
        && !effects.touches_memory
        && !matches!(instruction.opcode(), Opcode::Call | Opcode::Freeze)
}

/// Adds the steps that compute `value` from `available` ones, inputs first, if each `repeats`. On
/// failure, leaves `steps` as they were.
pub(super) fn recompute(
    value: Value,
    available: &impl Fn(Value) -> bool,
    repeats: fn(Value) -> bool,
    depth: u32,
    steps: &mut Vec<Carry>,
) -> bool {
    if value.block().is_none() || available(value) || steps.contains(&Carry::Recompute(value)) {
        return true;
    }
    let before = steps.len();
    if depth > 0
        && repeats(value)
        && value
            .operands()
            .all(|input| recompute(input, available, repeats, depth - 1, steps))
    {
        steps.push(Carry::Recompute(value));
        return true;
    }
    steps.truncate(before);
    false
}
