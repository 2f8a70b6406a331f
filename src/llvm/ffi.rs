//! The functions of `plugin/core/`, and those of LLVM's C API that return an enum.

use std::ffi::{c_uint, c_void};

use llvm_sys::prelude::{
    LLVMBasicBlockRef as BlockRef, LLVMBuilderRef, LLVMModuleRef, LLVMTypeRef,
    LLVMValueRef as ValueRef,
};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text {
    data: *const u8,
    length: usize,
}

impl Text {
    pub fn of(text: &str) -> Self {
        Self {
            data: text.as_ptr(),
            length: text.len(),
        }
    }

    /// Text that is not UTF-8 reads as empty.
    ///
    /// # Safety
    /// The characters outlive `'a`.
    pub unsafe fn get<'a>(self) -> &'a str {
        if self.length == 0 {
            return "";
        }
        // SAFETY: the caller's promise.
        str::from_utf8(unsafe { std::slice::from_raw_parts(self.data, self.length) }).unwrap_or("")
    }
}

/// A function, and the manager of its analyses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Subject {
    pub function: ValueRef,
    pub analyses: *mut c_void,
}

/// What executing an instruction may do.
#[repr(C)]
#[derive(Default)]
pub struct Effects {
    pub touches_memory: bool,
    pub has_side_effects: bool,
    pub returns: bool,
    pub atomic: bool,
    pub volatile: bool,
    pub speculatable: bool,
    /// Debug information or an assumption.
    pub only_a_hint: bool,
}

/// The flags of an arithmetic instruction.
#[repr(C)]
#[derive(Default)]
pub struct Flags {
    pub reassoc: bool,
    pub disjoint: bool,
}

#[repr(C)]
pub struct Indexing {
    pub index: ValueRef,
    pub scale: i64,
    pub offset: i64,
}

pub type LoopRef = *mut c_void;
type Machine = *const c_void;

unsafe extern "C" {
    pub fn AtomoptOperationName(atomic: ValueRef) -> Text;
    pub fn AtomoptIntrinsicName(value: ValueRef) -> Text;
    pub fn AtomoptEffects(instruction: ValueRef, out: &mut Effects);
    pub fn AtomoptFlags(value: ValueRef, out: &mut Flags);
    pub fn AtomoptHasSystemScope(cmpxchg: ValueRef) -> bool;
    pub fn AtomoptIsNeverPoison(value: ValueRef) -> bool;
    pub fn AtomoptIsStaticAlloca(alloca: ValueRef) -> bool;
    pub fn AtomoptHasDebugRecords(function: ValueRef) -> bool;
    pub fn AtomoptSameOperation(a: ValueRef, b: ValueRef) -> bool;
    pub fn AtomoptMetadataIntegers(
        value: ValueRef,
        kind: Text,
        out: *mut u64,
        capacity: usize,
    ) -> usize;
    pub fn AtomoptIndexing(function: ValueRef, value: ValueRef, out: &mut Indexing) -> bool;
    pub fn AtomoptConstantWord(constant: ValueRef, index: c_uint) -> ValueRef;
    pub fn AtomoptUnderlyingObject(pointer: ValueRef) -> ValueRef;
    pub fn AtomoptKnownBits(function: ValueRef, value: ValueRef, zeros: &mut u64, ones: &mut u64);

    pub fn AtomoptDeclareIntrinsic(
        module: LLVMModuleRef,
        id: c_uint,
        signature: LLVMTypeRef,
    ) -> ValueRef;
    pub fn AtomoptBuildFence(builder: LLVMBuilderRef, release: bool, scope: Text);
    pub fn AtomoptBuildAtomicLike(
        builder: LLVMBuilderRef,
        model: ValueRef,
        operation: Text,
        operand: ValueRef,
    ) -> ValueRef;
    pub fn AtomoptBuildLoadLike(
        builder: LLVMBuilderRef,
        model: ValueRef,
        ty: LLVMTypeRef,
        pointer: ValueRef,
    ) -> ValueRef;
    pub fn AtomoptBuildCmpXchgLike(
        builder: LLVMBuilderRef,
        model: ValueRef,
        pointer: ValueRef,
        expected: ValueRef,
        new: ValueRef,
    ) -> ValueRef;
    pub fn AtomoptSetOperation(atomic: ValueRef, operation: Text);
    pub fn AtomoptSetCallee(call: ValueRef, callee: ValueRef);
    pub fn AtomoptForgetAliasing(instruction: ValueRef);
    pub fn AtomoptSplitBefore(instruction: ValueRef, name: Text) -> BlockRef;
    pub fn AtomoptMoveBefore(instruction: ValueRef, next: ValueRef);
    pub fn AtomoptFoldBranch(block: BlockRef);
    pub fn AtomoptErase(
        doomed: *const ValueRef,
        doomed_count: usize,
        suspects: *const ValueRef,
        suspect_count: usize,
    );

    pub fn AtomoptIsDivergentUse(subject: Subject, user: ValueRef, operand: c_uint) -> bool;
    pub fn AtomoptIsReachable(subject: Subject, block: BlockRef) -> bool;
    pub fn AtomoptDominates(subject: Subject, a: BlockRef, b: BlockRef) -> bool;
    pub fn AtomoptImmediateDominator(subject: Subject, block: BlockRef) -> BlockRef;
    pub fn AtomoptRefresh(subject: Subject);
    pub fn AtomoptPromote(subject: Subject, variables: *const ValueRef, count: usize);
    pub fn AtomoptIsIrreducible(subject: Subject) -> bool;
    pub fn AtomoptLoopOf(subject: Subject, block: BlockRef) -> LoopRef;
    pub fn AtomoptLoopParent(inner: LoopRef) -> LoopRef;
    pub fn AtomoptLoopContains(outer: LoopRef, block: BlockRef) -> bool;
    pub fn AtomoptLoopBlocks(outer: LoopRef, count: &mut usize) -> *const BlockRef;
    pub fn AtomoptLoopMustProgress(tested: LoopRef) -> bool;
    pub fn AtomoptLoopIsCounted(subject: Subject, tested: LoopRef) -> bool;
    pub fn AtomoptDedicateExits(subject: Subject, edited: LoopRef);
    pub fn AtomoptMayAlias(subject: Subject, atomic: ValueRef, other: ValueRef) -> bool;

    pub fn AtomoptCpu(machine: Machine, function: ValueRef) -> Text;
    pub fn AtomoptHasFeature(machine: Machine, function: ValueRef, feature: Text) -> bool;
    pub fn AtomoptBecomesCasLoop(machine: Machine, atomic: ValueRef) -> bool;

    pub fn AtomoptWantsRemarks(function: ValueRef) -> bool;
    pub fn AtomoptEmitRemark(instruction: ValueRef, passed: bool, name: Text, message: Text);

    // LLVM may return values that llvm-sys's enums lack, so these are read as integers.
    pub fn LLVMGetInstructionOpcode(instruction: ValueRef) -> c_uint;
    pub fn LLVMGetTypeKind(of: LLVMTypeRef) -> c_uint;
    pub fn LLVMGetOrdering(access: ValueRef) -> c_uint;
}
