//! What an access does to one cell, as LLVM's language reference defines it.

use super::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    And,
    Or,
    Xor,
    Nand,
    Min,
    Max,
    UMin,
    UMax,
    USubSat,
    USubCond,
    UIncWrap,
    UDecWrap,
    Xchg,
    FAdd,
    FSub,
    FMin,
    FMax,
    FMinimum,
    FMaximum,
    /// `operand < old ? operand : old`, which unlike `fmin` keeps a NaN in memory.
    FLess,
    /// `operand > old ? operand : old`.
    FGreater,
    /// One `cmpxchg` of zero for the operand, with no retry.
    Claim,
    Load,
    Store,
}

impl Op {
    /// The cell's next value.
    pub fn apply(self, ty: Type, old: u64, operand: u64) -> u64 {
        let choose = |take| if take { operand } else { old };
        let new = match self {
            Op::Add => old.wrapping_add(operand),
            Op::Sub => old.wrapping_sub(operand),
            Op::And => old & operand,
            Op::Or => old | operand,
            Op::Xor => old ^ operand,
            Op::Nand => !(old & operand),
            Op::Min => choose(ty.signed(operand) < ty.signed(old)),
            Op::Max => choose(ty.signed(operand) > ty.signed(old)),
            Op::UMin => old.min(operand),
            Op::UMax => old.max(operand),
            Op::USubSat => old.saturating_sub(operand),
            Op::USubCond => old.checked_sub(operand).unwrap_or(old),
            Op::UIncWrap if old >= operand => 0,
            Op::UIncWrap => old + 1,
            Op::UDecWrap if old == 0 || old > operand => operand,
            Op::UDecWrap => old - 1,
            Op::Xchg | Op::Store => operand,
            Op::Claim => choose(old == 0),
            Op::Load => old,
            _ => {
                let format = ty.format().expect("the other operations are on floats");
                let element = |bits, index| format.decode(ty.extract(bits, index));
                ty.build(|i| format.encode(self.on_floats(element(old, i), element(operand, i))))
            }
        };
        new & ty.ones()
    }

    /// Rounding twice, to `f64` and then to a format of at most 25 bits, equals rounding once.
    fn on_floats(self, old: f64, operand: f64) -> f64 {
        let choose = |take| if take { operand } else { old };
        match self {
            Op::FAdd => old + operand,
            Op::FSub => old - operand,
            Op::FMin => old.min(operand),
            Op::FMax => old.max(operand),
            Op::FMinimum | Op::FMaximum if old.is_nan() || operand.is_nan() => f64::NAN,
            Op::FMinimum => choose(operand.total_cmp(&old).is_lt()),
            Op::FMaximum => choose(operand.total_cmp(&old).is_gt()),
            Op::FLess => choose(operand < old),
            Op::FGreater => choose(operand > old),
            _ => unreachable!("{self:?} is not an operation on floats"),
        }
    }

    pub fn is_float_sum(self) -> bool {
        matches!(self, Op::FAdd | Op::FSub)
    }

    /// Whether either zero may come of comparing -0.0 with +0.0.
    pub fn confuses_zeros(self) -> bool {
        matches!(self, Op::FMin | Op::FMax | Op::FLess | Op::FGreater)
    }

    /// Whether the two give the same in either order, whatever the operands, rounding aside.
    pub fn commutes_with(self, other: Op) -> bool {
        match self {
            Op::Add | Op::Sub => matches!(other, Op::Add | Op::Sub),
            Op::FAdd | Op::FSub => other.is_float_sum(),
            Op::Nand | Op::USubCond | Op::UIncWrap | Op::UDecWrap => false,
            Op::Xchg | Op::Store | Op::Claim => false,
            _ => self == other,
        }
    }
}
