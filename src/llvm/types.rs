//! Types, and their constants.

// SAFETY, for the whole file: a handle is live (see the parent module), and each call checks the
// kind of type that it needs.

use llvm_sys::LLVMTypeKind as Kind;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMTypeRef;

use super::{Value, ffi};
use crate::operator::{Float, Number};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type(pub(super) LLVMTypeRef);

impl Type {
    fn is(self, kind: Kind) -> bool {
        unsafe { ffi::LLVMGetTypeKind(self.0) == kind as u32 }
    }

    /// The width of an integer type.
    pub fn int_bits(self) -> Option<u32> {
        self.is(Kind::LLVMIntegerTypeKind)
            .then(|| unsafe { LLVMGetIntTypeWidth(self.0) })
    }

    /// The address space of a pointer type.
    pub fn address_space(self) -> Option<u32> {
        self.is(Kind::LLVMPointerTypeKind)
            .then(|| unsafe { LLVMGetPointerAddressSpace(self.0) })
    }

    /// The element type and length of a vector type.
    pub fn elements(self) -> Option<(Self, u32)> {
        self.is(Kind::LLVMVectorTypeKind)
            .then(|| unsafe { (Self(LLVMGetElementType(self.0)), LLVMGetVectorSize(self.0)) })
    }

    fn float(self) -> Option<Float> {
        [
            (Kind::LLVMHalfTypeKind as u32, Float::Half),
            (Kind::LLVMBFloatTypeKind as u32, Float::Brain),
            (Kind::LLVMFloatTypeKind as u32, Float::Single),
            (Kind::LLVMDoubleTypeKind as u32, Float::Double),
        ]
        .into_iter()
        .find_map(|(kind, float)| {
            (unsafe { ffi::LLVMGetTypeKind(self.0) } == kind).then_some(float)
        })
    }

    /// This type, if it is an integer, a float or a pair of floats.
    pub fn number(self) -> Option<Number> {
        match self.elements() {
            Some((element, 2)) => element.float().map(Number::Pair),
            Some(_) => None,
            None => self
                .int_bits()
                .map(Number::Int)
                .or(self.float().map(Number::Float)),
        }
    }

    /// The width of a number of up to 64 bits, or of a pointer that is one.
    pub fn register_bits(self) -> Option<u32> {
        match self.address_space() {
            Some(0 | 1 | 4) => Some(64),
            Some(3) => Some(32),
            Some(_) => None,
            None => self.number().map(Number::bits).filter(|&bits| bits <= 64),
        }
    }

    /// The type of `number`, in the context of this type.
    pub(super) fn sibling(self, number: Number) -> Self {
        unsafe {
            let context = LLVMGetTypeContext(self.0);
            Self(match number {
                Number::Int(bits) => LLVMIntTypeInContext(context, bits),
                Number::Float(Float::Half) => LLVMHalfTypeInContext(context),
                Number::Float(Float::Brain) => LLVMBFloatTypeInContext(context),
                Number::Float(Float::Single) => LLVMFloatTypeInContext(context),
                Number::Float(Float::Double) => LLVMDoubleTypeInContext(context),
                Number::Pair(float) => return self.sibling(Number::Float(float)).pair(),
            })
        }
    }

    /// A vector of two of this type.
    pub fn pair(self) -> Self {
        Self(unsafe { LLVMVectorType(self.0, 2) })
    }

    /// The low bits of `value`, as a constant of this integer type of at most 64 bits.
    pub fn int(self, value: u64) -> Value {
        let bits = self
            .int_bits()
            .expect("an integer constant has an integer type");
        Value(unsafe { LLVMConstInt(self.0, value & (u64::MAX >> (64 - bits)), 0) })
    }

    /// `value` as a constant of this float type, or in both halves of this pair.
    pub fn real(self, value: f64) -> Value {
        match self.number() {
            Some(Number::Float(_)) => Value(unsafe { LLVMConstReal(self.0, value) }),
            Some(Number::Pair(float)) => {
                let mut both = [self.sibling(Number::Float(float)).real(value).0; 2];
                Value(unsafe { LLVMConstVector(both.as_mut_ptr(), 2) })
            }
            _ => panic!("a real constant has a float type"),
        }
    }

    pub fn zero(self) -> Value {
        Value(unsafe { LLVMConstNull(self.0) })
    }

    pub fn poison(self) -> Value {
        Value(unsafe { LLVMGetPoison(self.0) })
    }
}
