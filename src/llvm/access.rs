//! Builds loads, stores, atomics and fences.

// SAFETY, for the whole file: as in `builder`.

use inkwell::values::PointerValue;
use llvm_sys::core::*;
use llvm_sys::{LLVMAtomicOrdering, LLVMAtomicRMWBinOp};

use super::builder::int;
use super::ffi::{self, Text};
use super::{Builder, Opcode, Type, Value};

impl Builder<'_> {
    /// Stores an integer where other threads may store at the same time.
    pub fn store_unordered(&self, pointer: Value, value: Value) {
        let bytes = value.ty().int_bits().expect("an integer is stored") / 8;
        unsafe {
            let store = LLVMBuildStore(self.inner.as_mut_ptr(), value.0, pointer.0);
            LLVMSetOrdering(store, LLVMAtomicOrdering::LLVMAtomicOrderingUnordered);
            LLVMSetAlignment(store, bytes);
        }
    }

    pub fn load(&self, ty: Type, pointer: Value) -> Value {
        Value(unsafe { LLVMBuildLoad2(self.inner.as_mut_ptr(), ty.0, pointer.0, c"".as_ptr()) })
    }

    /// A relaxed add of 1 to a word.
    pub fn atomic_increment(&self, pointer: Value) -> Value {
        self.note(unsafe {
            LLVMBuildAtomicRMW(
                self.inner.as_mut_ptr(),
                LLVMAtomicRMWBinOp::LLVMAtomicRMWBinOpAdd,
                pointer.0,
                self.i32(1).0,
                LLVMAtomicOrdering::LLVMAtomicOrderingMonotonic,
                0,
            )
        })
    }

    /// A relaxed load with the scope and alignment of an atomicrmw.
    pub fn load_like(&self, atomic: Value, ty: Type, pointer: Value) -> Value {
        let (builder, model) = (self.inner.as_mut_ptr(), atomic.expect(Opcode::AtomicRmw));
        self.note(unsafe { ffi::AtomoptBuildLoadLike(builder, model, ty.0, pointer.0) })
    }

    /// A relaxed cmpxchg with the scope, alignment and metadata of an atomicrmw, and what it found.
    pub fn compare_and_swap_like(
        &self,
        atomic: Value,
        pointer: Value,
        expected: Value,
        new: Value,
    ) -> (Value, Value) {
        assert!(expected.ty() == new.ty() && new.ty().int_bits().is_some());
        let (builder, model) = (self.inner.as_mut_ptr(), atomic.expect(Opcode::AtomicRmw));
        unsafe {
            let attempt =
                ffi::AtomoptBuildCmpXchgLike(builder, model, pointer.0, expected.0, new.0);
            let found = LLVMBuildExtractValue(builder, attempt, 0, c"".as_ptr());
            (self.note(attempt), self.note(found))
        }
    }

    /// An atomicrmw with the address, scope, ordering, alignment and metadata of a cmpxchg.
    pub fn atomic_like(&self, cmpxchg: Value, operation: &str, operand: Value) -> Value {
        assert!(
            operand
                .ty()
                .number()
                .is_some_and(|number| super::has_atomic_operation(operation, number))
        );
        let (builder, model) = (self.inner.as_mut_ptr(), cmpxchg.expect(Opcode::CmpXchg));
        self.note(unsafe {
            ffi::AtomoptBuildAtomicLike(builder, model, Text::of(operation), operand.0)
        })
    }

    pub fn release_fence(&self, scope: &str) {
        unsafe { ffi::AtomoptBuildFence(self.inner.as_mut_ptr(), true, Text::of(scope)) }
    }

    pub fn acquire_fence(&self, scope: &str) {
        unsafe { ffi::AtomoptBuildFence(self.inner.as_mut_ptr(), false, Text::of(scope)) }
    }

    /// A stack slot for [`Function::promote`]. It and its loads are not among [`Self::finish`].
    pub fn variable(&self, of: Type) -> Value {
        Value(
            self.on_entry(|| unsafe {
                LLVMBuildAlloca(self.inner.as_mut_ptr(), of.0, c"".as_ptr())
            }),
        )
    }

    pub fn read(&self, variable: Value) -> Value {
        let slot = variable.expect(Opcode::Alloca);
        self.load(Type(unsafe { LLVMGetAllocatedType(slot) }), variable)
    }

    pub fn write(&self, variable: Value, value: Value) {
        let slot = unsafe { PointerValue::new(variable.expect(Opcode::Alloca)) };
        self.inner
            .build_store(slot, int(value))
            .expect("the builder has a position");
    }
}
