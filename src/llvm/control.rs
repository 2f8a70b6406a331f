//! Builds ifs, loops and phis, so that no rewrite splices blocks by hand.
//!
//! Each construct splits the block at the cursor, and leaves the cursor where it was: at the start
//! of the block where the paths join. Its closures may nest further constructs.

// SAFETY, for the whole file: as in `builder`. Every block is whole again before a closure runs.

use std::ffi::CStr;

use inkwell::basic_block::BasicBlock;
use inkwell::builder::BuilderError;
use inkwell::types::IntType;
use inkwell::values::{AsValueRef, InstructionValue};
use llvm_sys::core::*;

use super::builder::int;
use super::ffi::{self, Text};
use super::{Block, Builder, Type, Value};

/// Branch weights.
const LIKELY: [u32; 2] = [2000, 1];
const UNLIKELY: [u32; 2] = [1, 2000];

#[cfg(llvm_ge_19)]
fn block<'f>(block: Block) -> BasicBlock<'f> {
    unsafe { BasicBlock::new(block.0) }.expect("a block is not null")
}

/// The older inkwell keeps its constructor private. Its block is the pointer and nothing else.
#[cfg(not(llvm_ge_19))]
fn block<'f>(block: Block) -> BasicBlock<'f> {
    unsafe { std::mem::transmute(block.0) }
}

/// Branches come and go, so they stay out of the builder's list of values.
fn terminator(built: Result<InstructionValue<'_>, BuilderError>) -> Value {
    Value(built.expect("the builder has a position").as_value_ref())
}

impl Builder<'_> {
    /// Splits the block at the cursor, and returns both halves.
    fn split(&self, name: &str) -> (Block, Block) {
        let cursor = self.cursor.get();
        let head = cursor.parent();
        (
            head,
            Block(unsafe { ffi::AtomoptSplitBefore(cursor.0, Text::of(name)) }),
        )
    }

    /// A new block that only branches to `join`, and its branch.
    fn arm(&self, name: &CStr, join: Block) -> (Block, Value) {
        let context = unsafe { LLVMGetTypeContext(self.int_type(1).0) };
        let arm = Block(unsafe { LLVMInsertBasicBlockInContext(context, join.0, name.as_ptr()) });
        self.inner.position_at_end(block(arm));
        (
            arm,
            terminator(self.inner.build_unconditional_branch(block(join))),
        )
    }

    /// Replaces the branch that ends `from`.
    fn branch(&self, from: Block, condition: Value, then: Block, otherwise: Block) -> Value {
        let old = from.terminator();
        self.seek(old);
        let new =
            self.inner
                .build_conditional_branch(int(condition), block(then), block(otherwise));
        let new = terminator(new);
        self.seek(new);
        unsafe { LLVMInstructionEraseFromParent(old.0) };
        new
    }

    fn weigh(&self, branch: Value, weights: [u32; 2]) {
        unsafe {
            let context = LLVMGetTypeContext(self.int_type(1).0);
            let tag = c"branch_weights";
            let tag = LLVMMDStringInContext2(context, tag.as_ptr(), tag.count_bytes());
            let [then, otherwise] = weights.map(|weight| LLVMValueAsMetadata(self.i32(weight).0));
            let node = LLVMMDNodeInContext2(context, [tag, then, otherwise].as_mut_ptr(), 3);
            let kind = LLVMGetMDKindIDInContext(context, c"prof".as_ptr(), 4);
            LLVMSetMetadata(branch.0, kind, LLVMMetadataAsValue(context, node));
        }
    }

    /// An empty phi at the start of `block`. The cursor stays.
    pub fn phi(&self, block: Block, of: Type) -> Value {
        let cursor = self.cursor.get();
        self.seek(block.start());
        // In front of the instruction's debug records too, which the phi would otherwise adopt.
        #[cfg(llvm_ge_19)]
        unsafe {
            LLVMPositionBuilderBeforeInstrAndDbgRecords(self.inner.as_mut_ptr(), block.start().0)
        };
        let phi = self.done(self.inner.build_phi(unsafe { IntType::new(of.0) }, ""));
        self.seek(cursor);
        phi
    }

    fn merge(&self, join: Block, edges: [(Value, Block); 2]) -> Value {
        let phi = self.phi(join, edges[0].0.ty());
        for (value, from) in edges {
            phi.add_incoming(value, from);
        }
        phi
    }

    fn triangle(
        &self,
        condition: Value,
        weights: Option<[u32; 2]>,
        then: impl FnOnce() -> Vec<Value>,
        otherwise: impl Fn(usize, Type) -> Value,
    ) -> Vec<Value> {
        let cursor = self.cursor.get();
        let (head, join) = self.split("atomopt.join");
        let (arm, end) = self.arm(c"atomopt.then", join);
        let branch = self.branch(head, condition, arm, join);
        if let Some(weights) = weights {
            self.weigh(branch, weights);
        }
        self.seek(end);
        let values = then();
        self.seek(cursor);
        let merge = |(index, value): (usize, Value)| {
            self.merge(
                join,
                [(value, end.parent()), (otherwise(index, value.ty()), head)],
            )
        };
        values.into_iter().enumerate().map(merge).collect()
    }

    /// Runs `then` if `condition` holds. Its values are `otherwise` of their type where it does not.
    pub fn if_then(
        &self,
        condition: Value,
        then: impl FnOnce() -> Vec<Value>,
        otherwise: impl Fn(Type) -> Value,
    ) -> Vec<Value> {
        self.triangle(condition, None, then, |_, ty| otherwise(ty))
    }

    /// `otherwise`, or the values of `then` if `condition` holds.
    pub fn instead_if(
        &self,
        condition: Value,
        then: impl FnOnce() -> Vec<Value>,
        otherwise: &[Value],
    ) -> Vec<Value> {
        self.triangle(condition, None, then, |index, _| otherwise[index])
    }

    /// `usual`, or the values of `rare` if `condition` holds. The usual path pays just a branch.
    pub fn rarely(
        &self,
        condition: Value,
        rare: impl FnOnce() -> Vec<Value>,
        usual: &[Value],
    ) -> Vec<Value> {
        self.triangle(condition, Some(UNLIKELY), rare, |index, _| usual[index])
    }

    /// Runs `then` in the lanes where `condition` holds, of which there is at least one. Its values
    /// are `elsewhere` in the others. The weights let the back end drop the jump around it.
    pub fn in_some_lanes(
        &self,
        condition: Value,
        then: impl FnOnce() -> Vec<Value>,
        elsewhere: &[Value],
    ) -> Vec<Value> {
        self.triangle(condition, Some(LIKELY), then, |index, _| elsewhere[index])
    }

    /// Chooses by a uniform `condition` between `then`, which is taken to be rare, and `otherwise`.
    ///
    /// The back end turns this into two ifs in a row, with `otherwise` first and a flag between
    /// them. It only folds the flag away again if the first one is the likely one.
    pub fn if_else(
        &self,
        condition: Value,
        then: impl FnOnce() -> Vec<Value>,
        otherwise: impl FnOnce() -> Vec<Value>,
    ) -> Vec<Value> {
        let cursor = self.cursor.get();
        let (head, join) = self.split("atomopt.join");
        let (first, first_end) = self.arm(c"atomopt.then", join);
        let (second, second_end) = self.arm(c"atomopt.else", join);
        self.weigh(self.branch(head, condition, first, second), UNLIKELY);
        self.seek(first_end);
        let first = then();
        self.seek(second_end);
        let second = otherwise();
        self.seek(cursor);
        assert_eq!(first.len(), second.len());
        let merge = |(a, b)| self.merge(join, [(a, first_end.parent()), (b, second_end.parent())]);
        first.into_iter().zip(second).map(merge).collect()
    }

    /// Runs `body` on `state`, and on the state that it returns for as long as it also returns
    /// true. Returns the last state.
    pub fn repeat<const N: usize>(
        &self,
        state: [Value; N],
        body: impl FnOnce([Value; N]) -> ([Value; N], Value),
    ) -> [Value; N] {
        let cursor = self.cursor.get();
        let (head, exit) = self.split("atomopt.exit");
        let (trip, end) = self.arm(c"atomopt.loop", exit);
        unsafe { LLVMSetSuccessor(head.terminator().0, 0, trip.0) };
        self.seek(end);
        let phis = state.map(|first| self.phi(trip, first.ty()));
        let (next, again) = body(phis);
        let latch = end.parent();
        self.branch(latch, again, trip, exit);
        for ((phi, first), next) in phis.into_iter().zip(state).zip(next) {
            phi.add_incoming(first, head);
            phi.add_incoming(next, latch);
        }
        self.seek(cursor);
        next
    }
}
