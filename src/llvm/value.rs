//! Values and instructions.

// SAFETY, for the whole file: a handle is live (see the parent module), and each call checks the
// kind of value that it needs.

use std::iter::successors;
use std::ptr::null_mut;

use inkwell::IntPredicate;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;
use llvm_sys::{LLVMAtomicOrdering, LLVMOpcode};

use super::ffi::{self, Effects, Flags, Text};
use super::function::attribute_kind;
use super::{Block, Type};
use crate::operator::{Number, Ordering};

macro_rules! opcodes {
    ($($name:ident = $raw:ident,)+) => {
        /// The instructions that the passes tell apart.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Opcode {
            $($name,)+
            /// Any other instruction, or a value that is not one.
            Other,
        }

        impl Opcode {
            fn of(raw: u32) -> Self {
                $(if raw == LLVMOpcode::$raw as u32 { return Self::$name; })+
                Self::Other
            }

            pub(super) fn raw(self) -> LLVMOpcode {
                match self {
                    $(Self::$name => LLVMOpcode::$raw,)+
                    Self::Other => panic!("not an opcode"),
                }
            }
        }
    };
}

opcodes! {
    Ret = LLVMRet, Br = LLVMBr, Switch = LLVMSwitch, Phi = LLVMPHI, Call = LLVMCall, Select = LLVMSelect,
    Add = LLVMAdd, Sub = LLVMSub, Mul = LLVMMul, UDiv = LLVMUDiv, SDiv = LLVMSDiv,
    URem = LLVMURem, SRem = LLVMSRem, Shl = LLVMShl, LShr = LLVMLShr, AShr = LLVMAShr,
    And = LLVMAnd, Or = LLVMOr, Xor = LLVMXor, FAdd = LLVMFAdd, FSub = LLVMFSub, FMul = LLVMFMul,
    ICmp = LLVMICmp, FCmp = LLVMFCmp, Freeze = LLVMFreeze,
    Trunc = LLVMTrunc, ZExt = LLVMZExt, SExt = LLVMSExt, BitCast = LLVMBitCast,
    FPTrunc = LLVMFPTrunc, FPExt = LLVMFPExt, UIToFP = LLVMUIToFP, SIToFP = LLVMSIToFP,
    FPToSI = LLVMFPToSI, FPToUI = LLVMFPToUI,
    PtrToInt = LLVMPtrToInt, IntToPtr = LLVMIntToPtr, AddrSpaceCast = LLVMAddrSpaceCast,
    ExtractElement = LLVMExtractElement, InsertElement = LLVMInsertElement,
    ExtractValue = LLVMExtractValue, Gep = LLVMGetElementPtr,
    Alloca = LLVMAlloca, Load = LLVMLoad, Store = LLVMStore,
    AtomicRmw = LLVMAtomicRMW, CmpXchg = LLVMAtomicCmpXchg,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Value(pub(super) LLVMValueRef);

impl Value {
    pub(super) fn wrap(raw: LLVMValueRef) -> Option<Self> {
        (!raw.is_null()).then_some(Self(raw))
    }

    fn is(self, test: unsafe extern "C" fn(LLVMValueRef) -> LLVMValueRef) -> bool {
        !unsafe { test(self.0) }.is_null()
    }

    /// The raw handle of what must be an instruction.
    pub(super) fn instruction(self) -> LLVMValueRef {
        assert!(self.is(LLVMIsAInstruction), "expected an instruction");
        self.0
    }

    /// The raw handle of what must be an instruction with this opcode.
    pub(super) fn expect(self, opcode: Opcode) -> LLVMValueRef {
        assert_eq!(self.opcode(), opcode);
        self.0
    }

    pub fn ty(self) -> Type {
        Type(unsafe { LLVMTypeOf(self.0) })
    }

    pub fn opcode(self) -> Opcode {
        Opcode::of(unsafe { ffi::LLVMGetInstructionOpcode(self.0) })
    }

    pub fn is_constant(self) -> bool {
        self.is(LLVMIsAConstant)
    }

    /// Whether this is undef or poison.
    pub fn is_undefined(self) -> bool {
        self.is(LLVMIsAUndefValue)
    }

    pub fn is_argument(self) -> bool {
        self.is(LLVMIsAArgument)
    }

    pub fn is_global(self) -> bool {
        self.is(LLVMIsAGlobalVariable)
    }

    pub fn is_static_alloca(self) -> bool {
        self.opcode() == Opcode::Alloca && unsafe { ffi::AtomoptIsStaticAlloca(self.0) }
    }

    fn is_small_int(self) -> bool {
        self.is(LLVMIsAConstantInt) && self.ty().int_bits().is_some_and(|bits| bits <= 64)
    }

    /// An integer constant, zero-extended.
    pub fn unsigned(self) -> Option<u64> {
        self.is_small_int()
            .then(|| unsafe { LLVMConstIntGetZExtValue(self.0) })
    }

    /// An integer constant, sign-extended.
    pub fn signed(self) -> Option<i64> {
        self.is_small_int()
            .then(|| unsafe { LLVMConstIntGetSExtValue(self.0) })
    }

    /// A 32-bit word of a constant that is a 128-bit integer or vector.
    pub fn wide_constant_word(self, index: u32) -> Option<Self> {
        let word = self.ty().sibling(Number::Int(32));
        let wide = self.ty().int_bits() == Some(128) || self.ty().elements() == Some((word, 4));
        if !wide || !self.is_constant() {
            return None;
        }
        Self::wrap(unsafe { ffi::AtomoptConstantWord(self.0, index) })
    }

    /// The block of an instruction.
    pub fn block(self) -> Option<Block> {
        self.is(LLVMIsAInstruction)
            .then(|| Block(unsafe { LLVMGetInstructionParent(self.0) }))
    }

    /// The block of what must be an instruction.
    pub fn parent(self) -> Block {
        self.block().expect("expected an instruction")
    }

    pub fn next(self) -> Option<Self> {
        Self::wrap(unsafe { LLVMGetNextInstruction(self.instruction()) })
    }

    /// Does not count the callee of a call.
    pub fn operand_count(self) -> u32 {
        match self.opcode() {
            Opcode::Call => unsafe { LLVMGetNumArgOperands(self.0) },
            _ if self.is(LLVMIsAUser) => unsafe { LLVMGetNumOperands(self.0) as u32 },
            _ => 0,
        }
    }

    pub fn operand(self, index: u32) -> Self {
        assert!(index < self.operand_count(), "no operand {index}");
        Self(unsafe { LLVMGetOperand(self.0, index) })
    }

    pub fn operands(self) -> impl Iterator<Item = Self> {
        (0..self.operand_count()).map(move |index| self.operand(index))
    }

    pub fn users(self) -> impl Iterator<Item = Self> {
        assert!(self.is(LLVMIsAInstruction) || self.is(LLVMIsAFunction));
        let present = |raw: llvm_sys::prelude::LLVMUseRef| (!raw.is_null()).then_some(raw);
        let first = present(unsafe { LLVMGetFirstUse(self.0) });
        successors(first, move |&raw| present(unsafe { LLVMGetNextUse(raw) }))
            .map(|raw| Self(unsafe { LLVMGetUser(raw) }))
    }

    pub fn is_used(self) -> bool {
        self.users().next().is_some()
    }

    /// The values and blocks of a phi.
    pub fn incoming(self) -> impl Iterator<Item = (Self, Block)> {
        let phi = self.expect(Opcode::Phi);
        (0..unsafe { LLVMCountIncoming(phi) }).map(move |index| unsafe {
            (
                Self(LLVMGetIncomingValue(phi, index)),
                Block(LLVMGetIncomingBlock(phi, index)),
            )
        })
    }

    /// The field that an extractvalue reads.
    pub fn field(self) -> u32 {
        unsafe { *LLVMGetIndices(self.expect(Opcode::ExtractValue)) }
    }

    pub fn int_predicate(self) -> Option<IntPredicate> {
        (self.opcode() == Opcode::ICmp).then(|| unsafe { LLVMGetICmpPredicate(self.0) }.into())
    }

    /// The name, without type suffixes, of the intrinsic that this calls; otherwise empty.
    pub fn intrinsic(self) -> &'static str {
        unsafe { ffi::AtomoptIntrinsicName(self.0).get() }
    }

    /// The operation of an atomicrmw, as IR spells it.
    pub fn operation(self) -> &'static str {
        unsafe { ffi::AtomoptOperationName(self.expect(Opcode::AtomicRmw)).get() }
    }

    /// The ordering of an atomicrmw, a load or a store.
    pub fn ordering(self) -> Ordering {
        use LLVMAtomicOrdering::*;
        assert!(matches!(
            self.opcode(),
            Opcode::AtomicRmw | Opcode::Load | Opcode::Store
        ));
        let raw = unsafe { ffi::LLVMGetOrdering(self.0) };
        let stronger = raw > LLVMAtomicOrderingMonotonic as u32;
        Ordering {
            acquires: stronger && raw != LLVMAtomicOrderingRelease as u32,
            releases: stronger && raw != LLVMAtomicOrderingAcquire as u32,
        }
    }

    /// Whether the type is `i1`.
    pub fn is_flag(self) -> bool {
        self.ty().int_bits() == Some(1)
    }

    /// Whether this is a load or a store with the ordering `unordered`.
    pub fn is_unordered(self) -> bool {
        let unordered = LLVMAtomicOrdering::LLVMAtomicOrderingUnordered as u32;
        matches!(self.opcode(), Opcode::Load | Opcode::Store)
            && unsafe { ffi::LLVMGetOrdering(self.0) } == unordered
    }

    /// Whether a cmpxchg is atomic for the host and other devices too.
    pub fn has_system_scope(self) -> bool {
        unsafe { ffi::AtomoptHasSystemScope(self.expect(Opcode::CmpXchg)) }
    }

    pub fn is_never_poison(self) -> bool {
        unsafe { ffi::AtomoptIsNeverPoison(self.0) }
    }

    /// The alignment of an atomicrmw or a cmpxchg, in bytes.
    pub fn alignment(self) -> u32 {
        assert!(matches!(self.opcode(), Opcode::AtomicRmw | Opcode::CmpXchg));
        unsafe { LLVMGetAlignment(self.0) }
    }

    pub fn effects(self) -> Effects {
        let mut effects = Effects::default();
        unsafe { ffi::AtomoptEffects(self.instruction(), &mut effects) };
        effects
    }

    pub fn flags(self) -> Flags {
        let mut flags = Flags::default();
        unsafe { ffi::AtomoptFlags(self.0, &mut flags) };
        flags
    }

    /// Whether two instructions differ only in operands, alignment, location and alias metadata.
    pub fn same_operation(self, other: Self) -> bool {
        unsafe { ffi::AtomoptSameOperation(self.instruction(), other.instruction()) }
    }

    /// The object that a pointer points into, as far as casts and offsets tell.
    pub fn underlying_object(self) -> Self {
        Self(unsafe { ffi::AtomoptUnderlyingObject(self.0) })
    }

    /// The leading integers in the metadata `kind` of an instruction or a function.
    pub fn metadata_integers(self, kind: &str) -> Vec<u64> {
        assert!(self.is(LLVMIsAInstruction) || self.is(LLVMIsAFunction));
        let mut all = [0; 8];
        let count = unsafe {
            ffi::AtomoptMetadataIntegers(self.0, Text::of(kind), all.as_mut_ptr(), all.len())
        };
        all[..count].to_vec()
    }

    fn metadata_kind(self, kind: &str) -> u32 {
        unsafe {
            let context = LLVMGetTypeContext(self.ty().0);
            LLVMGetMDKindIDInContext(context, kind.as_ptr().cast(), kind.len() as u32)
        }
    }

    pub fn has_metadata(self, kind: &str) -> bool {
        !unsafe { LLVMGetMetadata(self.instruction(), self.metadata_kind(kind)) }.is_null()
    }

    /// Attaches empty metadata.
    pub fn mark(self, kind: &str) {
        unsafe {
            let context = LLVMGetTypeContext(self.ty().0);
            let empty = LLVMMetadataAsValue(context, LLVMMDNodeInContext2(context, null_mut(), 0));
            LLVMSetMetadata(self.instruction(), self.metadata_kind(kind), empty);
        }
    }

    /// Drops the metadata that says what an access cannot alias.
    pub fn forget_aliasing(self) {
        unsafe { ffi::AtomoptForgetAliasing(self.instruction()) }
    }

    /// Drops what a call promises about the values of its arguments.
    pub fn forget_argument_values(self) {
        let kinds = ["noundef", "range", "nofpclass"].map(attribute_kind);
        for index in 1..=self.operand_count() {
            for kind in kinds.into_iter().filter(|&kind| kind != 0) {
                unsafe { LLVMRemoveCallSiteEnumAttribute(self.expect(Opcode::Call), index, kind) }
            }
        }
    }

    pub fn set_operand(self, index: u32, operand: Self) {
        assert_eq!(self.operand(index).ty(), operand.ty());
        unsafe { LLVMSetOperand(self.instruction(), index, operand.0) }
    }

    pub fn replace_uses(self, with: Self) {
        assert!(self.ty() == with.ty() && self != with);
        unsafe { LLVMReplaceAllUsesWith(self.instruction(), with.0) }
    }

    pub fn move_before(self, next: Self) {
        unsafe { ffi::AtomoptMoveBefore(self.instruction(), next.instruction()) }
    }

    pub fn add_incoming(self, mut value: Self, mut from: Block) {
        assert_eq!(self.ty(), value.ty());
        unsafe { LLVMAddIncoming(self.expect(Opcode::Phi), &mut value.0, &mut from.0, 1) }
    }
}
