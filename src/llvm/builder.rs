//! Builds straight-line IR with inkwell's builder, always in front of some instruction.
//!
//! inkwell has no freeze, and before 0.6 panics on a bfloat value that it has to classify. Those
//! instructions go to the same builder through the C API.

// SAFETY, for the whole file: handles are live (see the parent module), and the builder always has
// a position. inkwell's value classes are mere labels on a handle.

use std::cell::{Cell, RefCell};

use inkwell::builder::BuilderError;
use inkwell::types::IntType;
use inkwell::values::{
    AsValueRef, FloatValue, FunctionValue, InstructionValue, IntValue, PointerValue, VectorValue,
};
use inkwell::{FloatPredicate, IntPredicate};
use llvm_sys::core::*;
use llvm_sys::debuginfo::{LLVMInstructionGetDebugLoc, LLVMInstructionSetDebugLoc};
use llvm_sys::prelude::{LLVMMetadataRef, LLVMValueRef};

use super::ffi::{self, Text};
use super::{Function, Opcode, Type, Value};
use crate::operator::Number;

pub struct Builder<'f> {
    pub(super) function: &'f Function<'f>,
    pub(super) inner: inkwell::builder::Builder<'f>,
    /// The instruction that new ones go in front of.
    pub(super) cursor: Cell<Value>,
    location: Cell<LLVMMetadataRef>,
    built: RefCell<Vec<Value>>,
}

pub(super) fn int<'f>(value: Value) -> IntValue<'f> {
    unsafe { IntValue::new(value.0) }
}

fn float<'f>(value: Value) -> FloatValue<'f> {
    unsafe { FloatValue::new(value.0) }
}

impl<'f> Builder<'f> {
    /// A builder in front of `instruction`.
    pub fn at(function: &'f Function<'f>, instruction: Value) -> Self {
        let context = unsafe { LLVMGetTypeContext(instruction.ty().0) };
        let builder = Self {
            function,
            inner: unsafe { inkwell::builder::Builder::new(LLVMCreateBuilderInContext(context)) },
            cursor: Cell::new(instruction),
            location: Cell::new(std::ptr::null_mut()),
            built: RefCell::default(),
        };
        builder.seek(instruction);
        builder.locate(instruction);
        builder
    }

    /// Goes in front of `instruction`, and keeps the source location.
    pub fn seek(&self, instruction: Value) {
        self.cursor.set(instruction);
        self.inner
            .position_before(&unsafe { InstructionValue::new(instruction.instruction()) });
        self.restore_location();
    }

    /// Builds straight-line code at the start of the function.
    pub fn on_entry<T>(&self, build: impl FnOnce() -> T) -> T {
        self.before(self.function.entry().start(), build)
    }

    /// Builds straight-line code behind `instruction`.
    pub fn after<T>(&self, instruction: Value, build: impl FnOnce() -> T) -> T {
        self.before(
            instruction.next().expect("no code follows a terminator"),
            build,
        )
    }

    fn before<T>(&self, instruction: Value, build: impl FnOnce() -> T) -> T {
        let cursor = self.cursor.get();
        self.seek(instruction);
        let built = build();
        self.seek(cursor);
        built
    }

    /// Gives what is built from now on the source location of `instruction`.
    pub fn locate(&self, instruction: Value) {
        self.location
            .set(unsafe { LLVMInstructionGetDebugLoc(instruction.instruction()) });
        self.restore_location();
    }

    fn restore_location(&self) {
        unsafe { LLVMSetCurrentDebugLocation2(self.inner.as_mut_ptr(), self.location.get()) }
    }

    /// Every value built, for [`Function::erase`] to drop those that found no use.
    pub fn finish(self) -> Vec<Value> {
        self.built.into_inner()
    }

    pub(super) fn note(&self, raw: LLVMValueRef) -> Value {
        self.built.borrow_mut().push(Value(raw));
        Value(raw)
    }

    pub(super) fn done(&self, built: Result<impl AsValueRef, BuilderError>) -> Value {
        self.note(built.expect("the builder has a position").as_value_ref())
    }

    pub fn function(&self) -> &'f Function<'f> {
        self.function
    }

    pub fn type_of(&self, number: Number) -> Type {
        self.cursor.get().ty().sibling(number)
    }

    pub fn int_type(&self, bits: u32) -> Type {
        self.type_of(Number::Int(bits))
    }

    pub fn pointer_type(&self, space: u32) -> Type {
        Type(unsafe { LLVMPointerTypeInContext(LLVMGetTypeContext(self.int_type(1).0), space) })
    }

    pub fn i32(&self, value: u32) -> Value {
        self.int_type(32).int(value.into())
    }

    pub fn bool(&self, value: bool) -> Value {
        self.int_type(1).int(value.into())
    }

    pub fn binary(&self, opcode: Opcode, left: Value, right: Value) -> Value {
        assert_eq!(left.ty(), right.ty());
        let (build, a, b) = (&self.inner, int(left), int(right));
        match opcode {
            Opcode::Add => self.done(build.build_int_add(a, b, "")),
            Opcode::Sub => self.done(build.build_int_sub(a, b, "")),
            Opcode::Mul => self.done(build.build_int_mul(a, b, "")),
            Opcode::And => self.done(build.build_and(a, b, "")),
            Opcode::Or => self.done(build.build_or(a, b, "")),
            Opcode::Xor => self.done(build.build_xor(a, b, "")),
            Opcode::Shl => self.done(build.build_left_shift(a, b, "")),
            Opcode::LShr => self.done(build.build_right_shift(a, b, false, "")),
            Opcode::AShr => self.done(build.build_right_shift(a, b, true, "")),
            Opcode::FAdd => self.done(build.build_float_add(float(left), float(right), "")),
            Opcode::FMul => self.done(build.build_float_mul(float(left), float(right), "")),
            _ => panic!("cannot build {opcode:?}"),
        }
    }

    /// [`Self::binary`] with a constant on the right, or just `left` where that changes nothing.
    pub fn binary_with(&self, opcode: Opcode, left: Value, right: u64) -> Value {
        match (opcode, right) {
            (Opcode::Add | Opcode::Sub | Opcode::Or | Opcode::Shl | Opcode::LShr, 0)
            | (Opcode::Mul, 1) => left,
            _ => self.binary(opcode, left, left.ty().int(right)),
        }
    }

    pub fn and(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::And, left, right)
    }

    pub fn or(&self, left: Value, right: Value) -> Value {
        self.binary(Opcode::Or, left, right)
    }

    pub fn not(&self, value: Value) -> Value {
        if let Some(predicate) = value.int_predicate() {
            return self.compare(
                super::inverse(predicate),
                value.operand(0),
                value.operand(1),
            );
        }
        self.done(self.inner.build_not(int(value), ""))
    }

    pub fn negate_float(&self, value: Value) -> Value {
        self.done(self.inner.build_float_neg(float(value), ""))
    }

    pub fn compare(&self, predicate: IntPredicate, left: Value, right: Value) -> Value {
        assert_eq!(left.ty(), right.ty());
        self.done(
            self.inner
                .build_int_compare(predicate, int(left), int(right), ""),
        )
    }

    pub fn compare_with(&self, predicate: IntPredicate, left: Value, right: u64) -> Value {
        self.compare(predicate, left, left.ty().int(right))
    }

    pub fn compare_floats(&self, predicate: FloatPredicate, left: Value, right: Value) -> Value {
        self.done(
            self.inner
                .build_float_compare(predicate, float(left), float(right), ""),
        )
    }

    pub fn select(&self, condition: Value, then: Value, otherwise: Value) -> Value {
        assert_eq!(then.ty(), otherwise.ty());
        let builder = self.inner.as_mut_ptr();
        self.note(unsafe {
            LLVMBuildSelect(builder, condition.0, then.0, otherwise.0, c"".as_ptr())
        })
    }

    /// Does nothing if `value` has that type already.
    pub fn cast(&self, opcode: Opcode, value: Value, to: Type) -> Value {
        self.note(unsafe {
            LLVMBuildCast(
                self.inner.as_mut_ptr(),
                opcode.raw(),
                value.0,
                to.0,
                c"".as_ptr(),
            )
        })
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&self, value: Value, to: Type) -> Value {
        self.done(self.inner.build_int_cast_sign_flag(
            int(value),
            unsafe { IntType::new(to.0) },
            false,
            "",
        ))
    }

    /// Leaves numbers and what is frozen already as they are.
    pub fn freeze(&self, value: Value) -> Value {
        let number = value.unsigned().is_some() || !unsafe { LLVMIsAConstantFP(value.0) }.is_null();
        if number || value.opcode() == Opcode::Freeze {
            return value;
        }
        self.note(unsafe { LLVMBuildFreeze(self.inner.as_mut_ptr(), value.0, c"".as_ptr()) })
    }

    pub fn extract(&self, vector: Value, index: u32) -> Value {
        let vector = unsafe { VectorValue::new(vector.0) };
        self.done(
            self.inner
                .build_extract_element(vector, int(self.i32(index)), ""),
        )
    }

    /// A vector of two.
    pub fn pair(&self, elements: [Value; 2]) -> Value {
        (0..).zip(elements).fold(
            elements[0].ty().pair().poison(),
            |pair, (index, element)| {
                let pair = unsafe { VectorValue::new(pair.0) };
                self.done(self.inner.build_insert_element(
                    pair,
                    int(element),
                    int(self.i32(index)),
                    "",
                ))
            },
        )
    }

    /// `pointer` plus `bytes`, which is sign-extended if it is narrower than an address.
    pub fn offset(&self, pointer: Value, bytes: Value) -> Value {
        self.done(unsafe {
            let (byte, pointer) = (
                IntType::new(self.int_type(8).0),
                PointerValue::new(pointer.0),
            );
            self.inner.build_gep(byte, pointer, &[int(bytes)], "")
        })
    }

    /// The overload of intrinsic `name` that takes `arguments` and returns `result`.
    fn declare(&self, name: &str, result: Type, arguments: &[Value]) -> LLVMValueRef {
        let mut parameters: Vec<_> = arguments.iter().map(|argument| argument.ty().0).collect();
        unsafe {
            let id = LLVMLookupIntrinsicID(name.as_ptr().cast(), name.len());
            assert!(id != 0, "this LLVM has no {name}");
            let signature = LLVMFunctionType(
                result.0,
                parameters.as_mut_ptr(),
                parameters.len() as u32,
                0,
            );
            let callee = ffi::AtomoptDeclareIntrinsic(
                LLVMGetGlobalParent(self.function.raw()),
                id,
                signature,
            );
            assert!(!callee.is_null(), "{name} does not take these types");
            callee
        }
    }

    /// Calls an intrinsic by its bare name. The types decide the mangling, in any LLVM.
    pub fn intrinsic(&self, name: &str, result: Type, arguments: &[Value]) -> Value {
        let callee = unsafe { FunctionValue::new(self.declare(name, result, arguments)) };
        let arguments: Vec<_> = arguments
            .iter()
            .map(|&argument| int(argument).into())
            .collect();
        let call = self.done(self.inner.build_call(
            callee.expect("a declaration is a function"),
            &arguments,
            "",
        ));
        if self.function.has_attribute("strictfp") {
            self.function.mark_strict(call);
        }
        call
    }

    /// Calls an intrinsic that returns nothing.
    pub fn procedure(&self, name: &str, arguments: &[Value]) {
        let void = unsafe { LLVMVoidTypeInContext(LLVMGetTypeContext(self.int_type(1).0)) };
        self.intrinsic(name, Type(void), arguments);
    }

    /// A copy of `instruction`, with its own source location and metadata.
    pub fn copy(&self, instruction: Value) -> Value {
        unsafe {
            let copy = LLVMInstructionClone(instruction.instruction());
            LLVMInsertIntoBuilder(self.inner.as_mut_ptr(), copy);
            LLVMInstructionSetDebugLoc(copy, LLVMInstructionGetDebugLoc(instruction.0));
            self.note(copy)
        }
    }

    /// Gives an atomicrmw another operation, or a call another intrinsic of the same type.
    pub fn retarget(&self, atomic: Value, name: &str) {
        if atomic.opcode() == Opcode::AtomicRmw {
            return unsafe { ffi::AtomoptSetOperation(atomic.0, Text::of(name)) };
        }
        let callee = self.declare(name, atomic.ty(), &atomic.operands().collect::<Vec<_>>());
        unsafe { ffi::AtomoptSetCallee(atomic.expect(Opcode::Call), callee) }
    }
}
