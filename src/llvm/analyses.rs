//! Uniformity, dominators, loops and aliasing. Edits make them stale, until [`Function::refresh`].

// SAFETY, for the whole file: what `Function::from_raw` was promised, and handles are live (see
// the parent module).

use std::iter::successors;

use super::ffi::{self, LoopRef};
use super::{Block, Function, Opcode, Value};

/// A natural loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loop(LoopRef);

impl Loop {
    fn wrap(raw: LoopRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    /// This loop, and then those around it.
    pub fn outwards(self) -> impl Iterator<Item = Self> {
        successors(Some(self), |inner| {
            Self::wrap(unsafe { ffi::AtomoptLoopParent(inner.0) })
        })
    }

    pub fn contains(self, block: Block) -> bool {
        unsafe { ffi::AtomoptLoopContains(self.0, block.0) }
    }

    /// Whether `value` is an instruction of this loop.
    pub fn defines(self, value: Value) -> bool {
        value.block().is_some_and(|block| self.contains(block))
    }

    /// The header comes first.
    pub fn blocks(self) -> Vec<Block> {
        let mut count = 0;
        let first = unsafe { ffi::AtomoptLoopBlocks(self.0, &mut count) };
        unsafe { std::slice::from_raw_parts(first.cast(), count) }.to_vec()
    }

    pub fn header(self) -> Block {
        Block(unsafe { *ffi::AtomoptLoopBlocks(self.0, &mut 0) })
    }

    /// The edges that leave the loop.
    pub fn exits(self) -> Vec<(Block, Block)> {
        let edges = |from: Block| from.successors().into_iter().map(move |to| (from, to));
        self.blocks()
            .into_iter()
            .flat_map(edges)
            .filter(|&(_, to)| !self.contains(to))
            .collect()
    }

    /// Whether the language says that the loop ends, unless it synchronises or does I/O.
    pub fn must_progress(self) -> bool {
        unsafe { ffi::AtomoptLoopMustProgress(self.0) }
    }
}

impl Function<'_> {
    /// Whether all lanes that execute `user` together see one value in this operand.
    pub fn is_uniform_use(&self, user: Value, operand: u32) -> bool {
        user.operand(operand).is_constant()
            || !unsafe { ffi::AtomoptIsDivergentUse(self.subject, user.instruction(), operand) }
    }

    pub fn is_reachable(&self, block: Block) -> bool {
        block == self.entry() || unsafe { ffi::AtomoptIsReachable(self.subject, block.0) }
    }

    pub fn dominates(&self, a: Block, b: Block) -> bool {
        unsafe { ffi::AtomoptDominates(self.subject, a.0, b.0) }
    }

    pub fn immediate_dominator(&self, block: Block) -> Option<Block> {
        assert!(self.is_reachable(block));
        Block::wrap(unsafe { ffi::AtomoptImmediateDominator(self.subject, block.0) })
    }

    /// Whether some cycle is not a natural loop. Takes time linear in the function.
    pub fn is_irreducible(&self) -> bool {
        unsafe { ffi::AtomoptIsIrreducible(self.subject) }
    }

    /// The innermost loop around `block`.
    pub fn loop_of(&self, block: Block) -> Option<Loop> {
        Loop::wrap(unsafe { ffi::AtomoptLoopOf(self.subject, block.0) })
    }

    /// Whether scalar evolution bounds the number of trips.
    pub fn is_counted(&self, tested: Loop) -> bool {
        unsafe { ffi::AtomoptLoopIsCounted(self.subject, tested.0) }
    }

    /// Makes every exit block reachable from the loop alone. Dominators and loops stay valid.
    pub fn dedicate_exits(&self, edited: Loop) {
        unsafe { ffi::AtomoptDedicateExits(self.subject, edited.0) }
    }

    /// Whether `other` may read or write the memory of `atomic`, an atomicrmw or a call.
    pub fn may_alias(&self, atomic: Value, other: Value) -> bool {
        assert!(matches!(atomic.opcode(), Opcode::AtomicRmw | Opcode::Call));
        unsafe { ffi::AtomoptMayAlias(self.subject, atomic.0, other.instruction()) }
    }

    /// Brings the dominator tree up to date after edits, and drops the other analyses.
    pub fn refresh(&self) {
        unsafe { ffi::AtomoptRefresh(self.subject) }
    }

    /// Turns the results of [`super::Builder::variable`] into SSA values, and erases them with
    /// their loads and stores. Needs fresh dominators.
    pub fn promote(&self, variables: &[Value]) {
        assert!(variables.iter().all(|variable| variable.is_static_alloca()));
        unsafe { ffi::AtomoptPromote(self.subject, variables.as_ptr().cast(), variables.len()) }
    }
}
