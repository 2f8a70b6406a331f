//! Recognises compare-and-swap loops that stand for one `atomicrmw`.
//!
//! ```text
//! do seen = ...; while (!cas(p, seen, seen op v))        atomicrmw op p, v
//! while (seen < v && !cas(p, seen -> found, v)) ...      atomicrmw max p, v    (a guarded loop)
//! ```
//!
//! A loop qualifies if it does nothing else, leaves whenever the swap succeeds, and tries again
//! whenever it fails. A guarded loop also leaves once the value found needs no update.

mod guard;
mod trips;
mod update;

use std::iter::successors;

use super::{Memory, memory};
use crate::llvm::{self, Block, Function, IntPredicate, Loop, Opcode, Value};
use crate::operator::{Number, Operator, Ordering};
use guard::{entry_guard, top_guard};
use update::{replacing_where, update};

const MAX_BLOCKS: usize = 6;

/// What a loop combines with memory.
#[derive(Clone, Copy)]
pub enum Operand {
    Value(Value),
    /// The product in an `fmuladd`, which need not be fused.
    Product(Value, Value),
}

/// An instruction that tells whether the swap succeeded, and whether true means so.
type Outcome = (Value, bool);

pub struct CasLoop {
    pub cmpxchg: Value,
    /// The phi, load or read-only atomic that supplies the expected value.
    pub seen: Value,
    pub operator: &'static Operator,
    pub number: Number,
    pub operand: Operand,
    pub guard: Option<Guard>,
    /// The instructions that read the value found in memory.
    pub found: Vec<Value>,
    pub outcomes: Vec<Outcome>,
    /// The branches that always go one way once no attempt is repeated.
    pub decided: Vec<(Block, bool)>,
}

/// A guarded loop runs while `predicate` holds between memory and the operand.
#[derive(Clone, Copy)]
pub struct Guard {
    pub predicate: IntPredicate,
    /// What `seen` is on the first trip.
    pub first: Value,
}

/// Looks through a few casts; unreachable code may go round in circles.
fn uncast(value: Value) -> Value {
    let inner = |value: &Value| {
        matches!(value.opcode(), Opcode::BitCast | Opcode::Freeze).then(|| value.operand(0))
    };
    successors(Some(value), inner)
        .take(8)
        .last()
        .unwrap_or(value)
}

/// The predicate of `comparison`, as if it compared something with `right`, and that something.
fn against(comparison: Value, right: Value) -> Option<(IntPredicate, Value)> {
    let predicate = comparison.int_predicate()?;
    match [comparison.operand(0), comparison.operand(1)] {
        [left, other] if other == right => Some((predicate, left)),
        [other, left] if other == right => Some((llvm::swapped(predicate), left)),
        _ => None,
    }
}

impl CasLoop {
    /// The function's control flow must be reducible.
    pub fn around(function: &Function, cmpxchg: Value) -> Option<Self> {
        let retry = function.loop_of(cmpxchg.parent())?;
        let (pointer, seen) = (cmpxchg.operand(0), uncast(cmpxchg.operand(1)));
        let is_phi = seen.opcode() == Opcode::Phi;
        if seen.block() != Some(retry.header())
            || !(is_phi || reads_cell(seen, cmpxchg))
            || cmpxchg.effects().volatile
            || memory::of_pointer(pointer).is_err()
            || retry.defines(pointer)
            || retry.header().phis().any(|phi| phi != seen)
            || !does_nothing_else(retry, cmpxchg, seen)
        {
            return None;
        }
        let desired = uncast(cmpxchg.operand(2));
        let number = desired.ty().number()?;
        let updated = if retry.defines(desired) {
            update(desired, seen)
        } else {
            None
        };
        let operand = updated.map_or(Operand::Value(desired), |(_, operand)| operand);
        let (guard, invariant) = match operand {
            Operand::Value(value) => (
                is_phi.then(|| entry_guard(retry, seen, value)).flatten(),
                !retry.defines(value),
            ),
            Operand::Product(a, b) => (None, !retry.defines(a) && !retry.defines(b)),
        };
        let agrees =
            |(operator, _): &(&Operator, _)| updated.is_none_or(|(other, _)| other == *operator);
        let mut unguarded = updated.map(|(operator, _)| (operator, None));
        let mut guarded = guard
            .and_then(|guard| Some((replacing_where(guard.predicate)?, Some(guard))))
            .filter(agrees);
        if cmpxchg.parent() != retry.header() {
            // Giving up then looks just like succeeding.
            let predicate = top_guard(retry, cmpxchg, seen, operand)?;
            (unguarded, guarded) = (
                Some((replacing_where(predicate)?, None)).filter(agrees),
                None,
            );
        }
        unguarded
            .into_iter()
            .chain(guarded)
            .find_map(|(operator, guard)| {
                let (found, outcomes) = results(cmpxchg, seen)?;
                let mut candidate = Self {
                    cmpxchg,
                    seen,
                    operator,
                    number,
                    operand,
                    guard,
                    found,
                    outcomes,
                    decided: Vec::new(),
                };
                candidate.decided = candidate.decide(retry)?;
                let may_be_remote =
                    cmpxchg.has_system_scope() && memory::of_pointer(pointer) != Ok(Memory::Lds);
                let fits = operator.accepts(number)
                    && llvm::has_atomic_operation(operator.name, number)
                    && (!may_be_remote || llvm::reaches_host_memory(operator.name));
                (invariant && fits).then_some(candidate)
            })
    }
}

/// Whether `access` reads the cell of `cmpxchg`, and does nothing else. OpenCL 1.2 has no atomic
/// load, and adds zero instead.
fn reads_cell(access: Value, cmpxchg: Value) -> bool {
    let reads = match access.opcode() {
        Opcode::Load => true,
        Opcode::AtomicRmw => {
            let is_expected = uncast(cmpxchg.operand(1)) == access && !access.effects().volatile;
            is_expected
                && matches!(access.operation(), "add" | "or")
                && access.operand(1).unsigned() == Some(0)
        }
        _ => false,
    };
    let cell = |access: Value| {
        Some(access.operand(0)).map(|pointer| {
            if pointer.opcode() == Opcode::AddrSpaceCast {
                pointer.operand(0)
            } else {
                pointer
            }
        })
    };
    reads && cell(access) == cell(cmpxchg) && access.ordering() == Ordering::default()
}

fn only_feeds(value: Value, phi: Value) -> bool {
    value.users().all(|user| {
        user == phi || (user.opcode() == Opcode::BitCast && user.users().all(|user| user == phi))
    })
}

/// Whether the loop only computes, branches, and reads the cell of `cmpxchg` for `seen`.
fn does_nothing_else(retry: Loop, cmpxchg: Value, seen: Value) -> bool {
    let blocks = retry.blocks();
    let harmless = |instruction: Value| match instruction.opcode() {
        Opcode::Br | Opcode::Phi => true,
        Opcode::Load | Opcode::AtomicRmw => {
            reads_cell(instruction, cmpxchg)
                && (instruction == seen || only_feeds(instruction, seen))
        }
        _ => {
            let effects = instruction.effects();
            instruction == cmpxchg
                || effects.only_a_hint
                || (effects.speculatable && !effects.touches_memory)
        }
    };
    blocks.len() <= MAX_BLOCKS
        && blocks
            .into_iter()
            .flat_map(Block::instructions)
            .all(harmless)
}

/// The [`CasLoop::found`] and [`CasLoop::outcomes`] of `cmpxchg`.
fn results(cmpxchg: Value, seen: Value) -> Option<(Vec<Value>, Vec<Outcome>)> {
    if cmpxchg
        .users()
        .any(|user| user.opcode() != Opcode::ExtractValue)
    {
        return None;
    }
    let (found, flags): (Vec<_>, Vec<_>) = cmpxchg.users().partition(|user| user.field() == 0);
    let mut outcomes: Vec<_> = flags.into_iter().map(|flag| (flag, true)).collect();
    for &value in &found {
        outcomes.extend(value.users().filter_map(|test| {
            let (predicate, _) =
                against(test, value).filter(|&(_, other)| uncast(other) == seen)?;
            matches!(predicate, IntPredicate::EQ | IntPredicate::NE)
                .then_some((test, predicate == IntPredicate::EQ))
        }));
    }
    Some((found, outcomes))
}
