//! Finds the values that LLVM calls uniform although some lanes never define them.
//!
//! Its analysis takes `phi [u, undef]` for as uniform as `u`. That holds for the lanes that use the
//! value, but not for one that would use it on their behalf.

use std::collections::HashSet;

use crate::llvm::{Function, Opcode, Value};

/// Every such phi, and all that is computed from one.
pub fn partly_defined(function: &Function) -> HashSet<Value> {
    let is_partial =
        |value: &Value| value.opcode() == Opcode::Phi && value.operands().any(Value::is_undefined);
    let mut pending: Vec<Value> = function.instructions().filter(is_partial).collect();
    let mut reached = HashSet::new();
    while let Some(value) = pending.pop() {
        if reached.insert(value) {
            pending.extend(value.users());
        }
    }
    reached
}
