//! Recognises compare-and-swap loops that stand for one `atomicrmw`.
//!
//! ```text
//! do seen = ...; while (!cas(p, seen, seen op v))        atomicrmw op p, v
//! while (seen < v && !cas(p, seen -> found, v)) ...      atomicrmw max p, v    (a guarded loop)
//! ```
//!
//! A loop qualifies if it does nothing else, leaves whenever the swap succeeds, and tries again
//! whenever it fails. A guarded loop also leaves once the value found needs no update. We tell by
//! walking the loop once for each outcome.

use std::collections::HashMap;
use std::iter::successors;

use crate::llvm::{self, Block, Function, IntPredicate, Loop, Opcode, Value};
use crate::operator::{Binary, Number, Operator, Ordering};

const MAX_BLOCKS: usize = 6;

/// What a loop combines with memory.
#[derive(Clone, Copy)]
pub enum Operand {
    Value(Value),
    /// The product in an `fmuladd`, which need not be fused.
    Product(Value, Value),
}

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
    /// The instructions that tell whether the swap succeeded, and whether true means so.
    pub outcomes: Vec<(Value, bool)>,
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

/// How one attempt ends.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Succeeds,
    Fails,
    /// It fails, and finds a value that the guard rejects.
    Loses,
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

/// The operator that replaces memory by the operand exactly where `predicate` holds between them.
fn replacing_where(predicate: IntPredicate) -> Option<&'static Operator> {
    use IntPredicate::*;
    Operator::named(match predicate {
        SLT | SLE => "max",
        SGT | SGE => "min",
        ULT | ULE => "umax",
        UGT | UGE => "umin",
        EQ | NE => return None,
    })
}

/// Reads `desired` as `seen` combined with something.
fn update(desired: Value, seen: Value) -> Option<(&'static Operator, Operand)> {
    let is_seen = |index| uncast(desired.operand(index)) == seen;
    let apply = match desired.opcode() {
        Opcode::Sub | Opcode::FSub if is_seen(0) => {
            let name = if desired.opcode() == Opcode::Sub {
                "sub"
            } else {
                "fsub"
            };
            return Some((Operator::named(name)?, Operand::Value(desired.operand(1))));
        }
        Opcode::Call if desired.intrinsic() == "llvm.fmuladd" && is_seen(2) => {
            return Some((
                Operator::named("fadd")?,
                Operand::Product(desired.operand(0), desired.operand(1)),
            ));
        }
        Opcode::Select => {
            let replaced_if_true = is_seen(2);
            let operand = desired.operand(if replaced_if_true { 1 } else { 2 });
            let (predicate, left) = against(desired.operand(0), operand)?;
            let predicate = if replaced_if_true {
                predicate
            } else {
                llvm::inverse(predicate)
            };
            let chooses = uncast(left) == seen && (replaced_if_true || is_seen(1));
            return Some((
                replacing_where(predicate).filter(|_| chooses)?,
                Operand::Value(operand),
            ));
        }
        Opcode::Add => Binary::Add,
        Opcode::And => Binary::And,
        Opcode::Or => Binary::Or,
        Opcode::Xor => Binary::Xor,
        Opcode::FAdd => Binary::FAdd,
        Opcode::Call => Binary::Intrinsic(desired.intrinsic()),
        _ => return None,
    };
    let operator = Operator::applying(apply)?;
    let symmetric = operator.apply == operator.combine;
    let other = if is_seen(0) {
        1
    } else {
        (symmetric && is_seen(1)).then_some(0)?
    };
    Some((operator, Operand::Value(desired.operand(other))))
}

/// The test that lets lanes into the loop: `seen` against `operand`, on the only way in.
fn entry_guard(retry: Loop, seen: Value, operand: Value) -> Option<Guard> {
    let mut entries = seen.incoming().filter(|&(_, from)| !retry.contains(from));
    let (Some((first, mut from)), None) = (entries.next(), entries.next()) else {
        return None;
    };
    let mut to = retry.header();
    if let (None, [before]) = (from.condition(), &from.predecessors()[..]) {
        (from, to) = (*before, from);
    }
    let (predicate, left) = against(from.condition()?, operand)?;
    let predicate = match from.successors()[..] {
        [then, otherwise] if then == to && otherwise != to => predicate,
        [then, _] if then != to => llvm::inverse(predicate),
        _ => return None,
    };
    (left == first).then_some(Guard { predicate, first })
}

/// The test of a loop that has not been rotated: its header compares `seen` with `operand`, and its
/// other block tries the swap. Nothing outside may depend on which of them leaves, or on what it saw.
fn top_guard(retry: Loop, cmpxchg: Value, seen: Value, operand: Operand) -> Option<IntPredicate> {
    let (header, body, Operand::Value(operand)) = (retry.header(), cmpxchg.parent(), operand)
    else {
        return None;
    };
    let (predicate, left) = against(header.condition()?, operand)?;
    let [(_, exit), (_, other_exit)] = retry.exits()[..] else {
        return None;
    };
    let from = |phi: Value, block| {
        phi.incoming()
            .find(|&(_, from)| from == block)
            .map(|(value, _)| value)
    };
    let stays_inside = |value: Value| value.users().all(|user| retry.defines(user));
    let is_found = |value: Value| {
        value.opcode() == Opcode::ExtractValue && value.operand(0) == cmpxchg && value.field() == 0
    };
    let opaque = retry.blocks().len() == 2
        && exit == other_exit
        && exit.phis().all(|phi| from(phi, header) == from(phi, body))
        && [header, body]
            .into_iter()
            .flat_map(Block::instructions)
            .all(stays_inside)
        && seen.opcode() == Opcode::Phi
        && from(seen, body).is_some_and(is_found);
    let predicate = if header.successors()[0] == body {
        predicate
    } else {
        llvm::inverse(predicate)
    };
    (opaque && left == seen).then_some(predicate)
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
                let fits =
                    operator.accepts(number) && llvm::has_atomic_operation(operator.name, number);
                (invariant && fits).then_some(candidate)
            })
    }

    /// Checks where each kind of attempt leads, and finds the branches that no longer vary.
    fn decide(&self, retry: Loop) -> Option<Vec<(Block, bool)>> {
        let (_, repeats) = self.walk(retry, Attempt::Fails)?;
        let (mut taken, stays) = self.walk(retry, Attempt::Succeeds)?;
        // A loop that expects anything but what it has just read is waiting for something.
        let is_fresh = |value: Value| {
            self.found.contains(&uncast(value))
                || (self.guard.is_none() && reads_cell(uncast(value), self.cmpxchg))
        };
        let follows_memory = self.seen.opcode() != Opcode::Phi
            || self
                .seen
                .incoming()
                .all(|(value, from)| !retry.contains(from) || is_fresh(value));
        if !repeats || stays || !follows_memory {
            return None;
        }
        if self.guard.is_some() {
            let (lost, stays) = self.walk(retry, Attempt::Loses)?;
            if stays {
                return None;
            }
            taken.extend(lost);
        }
        let mut decided = Vec::new();
        for &(block, way) in &taken {
            if !taken.contains(&(block, !way)) && !decided.contains(&(block, way)) {
                decided.push((block, way));
            }
        }
        Some(decided)
    }

    /// Follows one trip. Returns the way that each branch goes, and whether another trip follows.
    fn walk(&self, retry: Loop, attempt: Attempt) -> Option<(Vec<(Block, bool)>, bool)> {
        let (mut block, mut taken, mut phis) = (self.cmpxchg.parent(), Vec::new(), HashMap::new());
        for _ in 0..MAX_BLOCKS {
            let way = match block.condition() {
                Some(condition) => Some(self.truth(condition, attempt, &phis, 4)?),
                None => None,
            };
            taken.extend(way.map(|way| (block, way)));
            let next = block.successors()[usize::from(way == Some(false))];
            if next == retry.header() || !retry.contains(next) {
                return Some((taken, next == retry.header()));
            }
            for phi in next.phis() {
                phis.insert(phi, phi.incoming().find(|&(_, from)| from == block)?.0);
            }
            block = next;
        }
        None
    }

    fn truth(
        &self,
        condition: Value,
        attempt: Attempt,
        phis: &HashMap<Value, Value>,
        depth: u32,
    ) -> Option<bool> {
        if let Some(&(_, means_success)) = self.outcomes.iter().find(|(test, _)| *test == condition)
        {
            return Some(means_success == (attempt == Attempt::Succeeds));
        }
        if condition.is_constant() {
            return condition.unsigned().map(|bit| bit != 0);
        }
        let of = |value| self.truth(value, attempt, phis, depth.checked_sub(1)?);
        let operand = |index| of(condition.operand(index));
        match condition.opcode() {
            Opcode::Phi => of(*phis.get(&condition)?),
            Opcode::Xor => Some(operand(0)? ^ operand(1)?),
            Opcode::And => Some(operand(0)? & operand(1)?),
            Opcode::Or => Some(operand(0)? | operand(1)?),
            Opcode::Select => operand(if operand(0)? { 1 } else { 2 }),
            _ => {
                let (Some(guard), Operand::Value(value)) = (self.guard, self.operand) else {
                    return None;
                };
                let (predicate, _) =
                    against(condition, value).filter(|(_, left)| self.found.contains(left))?;
                let same = predicate == guard.predicate;
                (same || predicate == llvm::inverse(guard.predicate))
                    .then_some(same != (attempt == Attempt::Loses))
            }
        }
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
fn results(cmpxchg: Value, seen: Value) -> Option<(Vec<Value>, Vec<(Value, bool)>)> {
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
