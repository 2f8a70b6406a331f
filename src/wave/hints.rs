//! Operations that change no value, and only steer the back end.

use std::iter::successors;

use super::Wave;
use crate::llvm::{self, Builder, IntPredicate, Opcode, Value};

/// How far to look back for a boolean.
const DEPTH: usize = 8;

impl Wave<'_> {
    /// Keeps the back end from interleaving what comes before with what comes after.
    pub fn sequence(self) {
        self.build
            .procedure("llvm.amdgcn.sched.barrier", &[self.build.i32(0)]);
    }

    /// `value` again, but divergent to LLVM's uniformity analysis, so that LLVM's own pass leaves
    /// an atomic on it alone. The back end folds the select away.
    pub fn disguise(self, value: Value) -> Value {
        self.build.select(
            self.build
                .compare_with(IntPredicate::EQ, self.low_lane(), 0),
            value,
            value,
        )
    }

    /// `value` again, in a vector register. GlobalISel keeps a phi of scalars in a scalar register,
    /// even where lanes come by different ways.
    pub fn in_each_lane(self, value: Value) -> Value {
        let copy = |word| vector_copy(self.build, word);
        let words: Vec<_> = self.words(value).into_iter().map(copy).collect();
        self.join(&words, value.ty())
    }

    /// `value` again, fit for a DPP step even if the back end has it in a scalar register.
    pub(super) fn movable(self, value: Value) -> Value {
        if llvm::MISFOLDS_DPP_SOURCES && self.target.dpp_takes_scalars {
            self.in_each_lane(value)
        } else {
            value
        }
    }

    /// GlobalISel moves a freeze back onto a boolean that the value is made from. If that is uniform,
    /// it then reads it from lane 0, active or not. A copy in between stops the move.
    pub fn freeze(self, value: Value) -> Value {
        let has_flag = !value.is_flag()
            && successors(Some(value), only_input)
                .take(DEPTH)
                .any(Value::is_flag);
        self.build.freeze(if has_flag {
            self.in_each_lane(value)
        } else {
            value
        })
    }
}

/// `word` again, in a vector register.
pub(super) fn vector_copy(build: &Builder, word: Value) -> Value {
    build.intrinsic("llvm.amdgcn.mbcnt.lo", word.ty(), &[build.i32(0), word])
}

/// The one operand of a pure instruction that may be poison.
fn only_input(value: &Value) -> Option<Value> {
    let is_pure = value.block().is_some()
        && !matches!(value.opcode(), Opcode::Load | Opcode::Phi | Opcode::Call);
    let mut inputs = is_pure
        .then(|| value.operands())?
        .filter(|input| !input.is_never_poison());
    inputs.next().filter(|_| inputs.next().is_none())
}
