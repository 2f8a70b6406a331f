//! Replaces a compare-and-swap loop by the atomic that it stands for.
//!
//! The atomic goes at the top of the loop, and its result stands for the value that was expected.
//! The body then runs once, as if its first attempt had succeeded, and whatever follows the loop
//! finds the values that it would have.

use super::Edits;
use crate::llvm::{Builder, Function, Opcode, Value};
use crate::site::cas::{CasLoop, Operand};

/// Returns the new atomic. The dominator tree is stale afterwards.
pub fn replace_cas_loop(function: &Function, cas: &CasLoop, edits: &mut Edits) -> Value {
    let (cmpxchg, seen) = (cas.cmpxchg, cas.seen);
    let tests_first = seen.parent() != cmpxchg.parent();
    let position = match seen.opcode() {
        Opcode::Phi => cmpxchg.parent().start(),
        _ => seen.next().expect("an access ends no block"),
    };
    let build = Builder::at(function, position);
    build.locate(cmpxchg);
    let operand = match cas.operand {
        Operand::Value(value) => value,
        Operand::Product(a, b) => build.binary(Opcode::FMul, a, b),
    };
    let atomic = build.atomic_like(cmpxchg, cas.operator.name, operand);
    let found = build.cast(Opcode::BitCast, atomic, cmpxchg.operand(1).ty());
    let (succeeded, expected) = match cas.guard {
        Some(guard) => {
            let succeeded = build.compare(guard.predicate, atomic, operand);
            (succeeded, build.select(succeeded, atomic, guard.first))
        }
        None => (
            build.bool(true),
            build.cast(Opcode::BitCast, atomic, seen.ty()),
        ),
    };
    let failed = build.not(succeeded);
    edits
        .replaced
        .extend(cas.outcomes.iter().map(|&(test, means_success)| {
            (test, Some(if means_success { succeeded } else { failed }))
        }));
    edits
        .replaced
        .extend(cas.found.iter().map(|&value| (value, Some(found))));
    edits.replaced.push((cmpxchg, None));
    match seen.opcode() {
        _ if tests_first => {}
        // The load may be volatile.
        Opcode::Load => edits.bypassed.push((seen, expected)),
        _ => edits.replaced.push((seen, Some(expected))),
    }
    for &(block, way) in &cas.decided {
        edits.built.extend(block.condition());
        block.terminator().set_operand(0, build.bool(way));
    }
    edits.built.extend(build.finish());
    atomic
}
