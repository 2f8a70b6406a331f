//! The arithmetic of one operator on one type, within a lane.
//!
//! Operands are turned into *terms*, which combine; a combined term turns back into an operand.

use super::hints::vector_copy;
use crate::llvm::{self, Builder, FloatPredicate, IntPredicate, Opcode, Type, Value};
use crate::operator::{Binary, Identity, Number, Operator, Repeat};

#[derive(Clone, Copy)]
pub struct Math<'b> {
    build: &'b Builder<'b>,
    pub operator: &'static Operator,
    number: Number,
}

impl<'b> Math<'b> {
    pub fn new(build: &'b Builder<'b>, operator: &'static Operator, number: Number) -> Self {
        Self {
            build,
            operator,
            number,
        }
    }

    pub fn term_type(self) -> Type {
        self.build.type_of(self.operator.working(self.number))
    }

    fn term_bits(self) -> u32 {
        self.operator.working(self.number).bits()
    }

    fn signed(self, value: Value) -> Value {
        if self.operator.negates {
            self.build.negate_float(value)
        } else {
            value
        }
    }

    /// A short integer works in the high bits of a word, where it wraps, saturates and compares alike.
    fn padding(self) -> u64 {
        (self.term_bits() - self.number.bits()).into()
    }

    fn widen(self, value: Value) -> Value {
        let (build, ty) = (self.build, self.term_type());
        match self.number {
            Number::Int(_) => {
                build.binary_with(Opcode::Shl, build.resize(value, ty), self.padding())
            }
            _ => build.cast(Opcode::FPExt, value, ty),
        }
    }

    fn narrow(self, term: Value) -> Value {
        let (build, ty) = (self.build, self.build.type_of(self.number));
        match self.number {
            Number::Int(_) => {
                build.resize(build.binary_with(Opcode::LShr, term, self.padding()), ty)
            }
            _ => build.cast(Opcode::FPTrunc, term, ty),
        }
    }

    pub fn term(self, operand: Value) -> Value {
        self.signed(self.widen(operand))
    }

    pub fn operand(self, term: Value) -> Value {
        self.narrow(self.signed(term))
    }

    /// The term that changes nothing; poison if there is none.
    pub fn identity(self) -> Value {
        match self.operator.identity {
            Some(Identity::Real(value)) => self.term_type().real(value),
            Some(integer) => self.term_type().int(integer.bits(self.term_bits())),
            None => self.term_type().poison(),
        }
    }

    /// Whether a term is anything but the identity, bit for bit.
    pub fn changes(self, term: Value) -> Value {
        let bits = self.build.int_type(self.term_bits());
        let [term, identity] =
            [term, self.identity()].map(|value| self.build.cast(Opcode::BitCast, value, bits));
        self.build.compare(IntPredicate::NE, term, identity)
    }

    fn binary(self, function: Binary, left: Value, right: Value) -> Value {
        let opcode = match function {
            Binary::Add => Opcode::Add,
            Binary::Sub => Opcode::Sub,
            Binary::And => Opcode::And,
            Binary::Or => Opcode::Or,
            Binary::Xor => Opcode::Xor,
            Binary::FAdd => Opcode::FAdd,
            Binary::Intrinsic(name) => {
                return self.build.intrinsic(name, left.ty(), &[left, right]);
            }
            Binary::Second => return right,
        };
        self.build.binary(opcode, left, right)
    }

    pub fn combine(self, earlier: Value, later: Value) -> Value {
        self.binary(self.operator.combine, earlier, later)
    }

    /// `combined` without `term`, if the operator has an inverse.
    pub fn remove(self, combined: Value, term: Value) -> Option<Value> {
        Some(self.binary(self.operator.inverse?, combined, term))
    }

    /// What memory holds after `term` acts on `old`.
    pub fn apply(self, old: Value, term: Value) -> Value {
        self.narrow(self.binary(self.operator.apply, self.widen(old), term))
    }

    /// Combines `count` copies of `term`. No copies give the identity only if there is an inverse.
    pub fn repeat(self, term: Value, count: Value) -> Value {
        let (build, ty) = (self.build, term.ty());
        let product = |count| match term.unsigned() {
            Some(factor) => self.scale(build.resize(count, ty), factor),
            None => build.binary(Opcode::Mul, term, build.resize(count, ty)),
        };
        match self.operator.repeat {
            Repeat::Once => term,
            Repeat::Parity => product(build.binary_with(Opcode::And, count, 1)),
            Repeat::Product if self.operator.is_float() => {
                let factor = match ty.elements() {
                    Some((element, _)) => {
                        build.pair([build.cast(Opcode::UIToFP, count, element); 2])
                    }
                    None => build.cast(Opcode::UIToFP, count, ty),
                };
                let product = build.binary(Opcode::FMul, term, factor);
                // The back end rounds a product to 16 bits by adding +0.0, which loses a zero's sign.
                if self.number == self.number.widened() {
                    product
                } else {
                    build.intrinsic("llvm.copysign", ty, &[product, term])
                }
            }
            Repeat::Product => product(count),
            Repeat::SaturatingProduct => {
                let wide = build.int_type(2 * self.term_bits());
                let exact = build.binary(
                    Opcode::Mul,
                    build.resize(term, wide),
                    build.resize(count, wide),
                );
                let largest = ty.int(u64::MAX);
                let fits = build.compare(IntPredicate::ULE, exact, build.resize(largest, wide));
                build.select(fits, build.resize(exact, ty), largest)
            }
        }
    }

    /// LLVM 18 multiplies by the low word of a 64-bit constant as if that were signed, so make it so.
    /// The rest multiplies a copy of the count, or the optimiser would merge the two again.
    fn scale(self, count: Value, factor: u64) -> Value {
        let (build, low) = (self.build, i64::from(factor as i32) as u64);
        let times = |count, factor| build.binary_with(Opcode::Mul, count, factor);
        if !llvm::MISMULTIPLIES || self.term_bits() < 64 || low == factor || low as i64 >= 0 {
            return times(count, factor);
        }
        let copy = vector_copy(build, build.resize(count, build.int_type(32)));
        let rest = times(build.resize(copy, count.ty()), factor.wrapping_sub(low));
        build.binary(Opcode::Add, times(count, low), rest)
    }

    /// [`Self::repeat`], for any count.
    pub fn repeat_or_none(self, term: Value, count: Value) -> Value {
        let repeated = self.repeat(term, count);
        if self.operator.inverse.is_some() {
            return repeated;
        }
        self.build.select(
            self.build.compare_with(IntPredicate::EQ, count, 0),
            self.identity(),
            repeated,
        )
    }

    /// Whether a sum of floats is finite as an operand. If it is `applied` to an old value as well,
    /// it must be too small to make that overflow.
    pub fn is_safe(self, term: Value, applied: bool) -> Value {
        let build = self.build;
        let float = self.number.float().expect("only floats overflow");
        let limit = float
            .headroom()
            .filter(|_| applied)
            .unwrap_or(float.overflow());
        let size = build.intrinsic("llvm.fabs", term.ty(), &[term]);
        let safe = build.compare_floats(FloatPredicate::OLT, size, size.ty().real(limit));
        match safe.ty().elements() {
            Some(_) => build.and(build.extract(safe, 0), build.extract(safe, 1)),
            None => safe,
        }
    }
}
