//! Basic blocks.

// SAFETY, for the whole file: a handle is live (see the parent module), and its block is whole.

use std::iter::successors;

use llvm_sys::core::*;
use llvm_sys::prelude::LLVMBasicBlockRef;

use super::{Opcode, Value, ffi};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Block(pub(super) LLVMBasicBlockRef);

impl Block {
    pub(super) fn wrap(raw: LLVMBasicBlockRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    pub fn instructions(self) -> impl Iterator<Item = Value> {
        let first = Value::wrap(unsafe { LLVMGetFirstInstruction(self.0) });
        successors(first, |instruction| instruction.next())
    }

    pub fn phis(self) -> impl Iterator<Item = Value> {
        self.instructions()
            .take_while(|value| value.opcode() == Opcode::Phi)
    }

    /// The first instruction after the phis.
    pub fn start(self) -> Value {
        let mut body = self
            .instructions()
            .filter(|value| value.opcode() != Opcode::Phi);
        body.next().expect("a block has a terminator")
    }

    pub fn terminator(self) -> Value {
        Value::wrap(unsafe { LLVMGetBasicBlockTerminator(self.0) })
            .expect("a block has a terminator")
    }

    /// For a conditional branch, the block for true comes first; for a switch, the default.
    pub fn successors(self) -> Vec<Self> {
        let terminator = self.terminator().0;
        (0..unsafe { LLVMGetNumSuccessors(terminator) })
            .map(|index| Self(unsafe { LLVMGetSuccessor(terminator, index) }))
            .collect()
    }

    /// One entry for each edge.
    pub fn predecessors(self) -> Vec<Self> {
        let mut all = Vec::new();
        let mut next = unsafe { LLVMGetFirstUse(LLVMBasicBlockAsValue(self.0)) };
        while !next.is_null() {
            all.extend(Value(unsafe { LLVMGetUser(next) }).block());
            next = unsafe { LLVMGetNextUse(next) };
        }
        all
    }

    /// The condition of the branch that ends this block, which is its operand 0.
    pub fn condition(self) -> Option<Value> {
        let branch = self.terminator();
        (branch.opcode() == Opcode::Br && branch.operand_count() == 3).then(|| branch.operand(0))
    }

    /// Drops the edge that a branch on a constant never takes.
    pub fn fold_branch(self) {
        unsafe { ffi::AtomoptFoldBranch(self.0) }
    }
}
