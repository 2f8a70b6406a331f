//! Finds the test by which a compare-and-swap loop gives up once memory needs no update.

use super::{Guard, Operand, against};
use crate::llvm::{self, Block, IntPredicate, Loop, Opcode, Value};

/// The test that lets lanes into the loop: `seen` against `operand`, on the only way in.
pub fn entry_guard(retry: Loop, seen: Value, operand: Value) -> Option<Guard> {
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
pub fn top_guard(
    retry: Loop,
    cmpxchg: Value,
    seen: Value,
    operand: Operand,
) -> Option<IntPredicate> {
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
