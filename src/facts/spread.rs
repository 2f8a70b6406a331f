//! Guesses how a value varies across lanes, from how it is computed from the lane's own number.

use super::Survey;
use crate::llvm::{Convention, Opcode, Value};
use crate::operator::Binary;
use crate::plan::Spread::{self, *};
use crate::site::Site;

const DEPTH: u32 = 24;
const LANE_NUMBER: Spread = Distinct { consecutive: true };
const SCATTERED: Spread = Distinct { consecutive: false };

/// The spread of a sum, or of a tuple.
pub fn sum(a: Spread, b: Spread) -> Spread {
    match (a, b) {
        (Uniform, other) | (other, Uniform) | (Argument, other) | (other, Argument) => other,
        (Unknown, _) | (_, Unknown) => Unknown,
        // A row and a place in it, as in `y * width + x`.
        (Distinct { consecutive }, Blocks(_)) | (Blocks(_), Distinct { consecutive }) => {
            Distinct { consecutive }
        }
        (Blocks(size), Cyclic(period)) | (Cyclic(period), Blocks(size))
            if size <= period || size.is_none() =>
        {
            LANE_NUMBER
        }
        (Blocks(a), Blocks(b)) => Blocks(a.zip(b).map(|(a, b)| a.min(b))),
        (Cyclic(a), Cyclic(b)) => Cyclic(a.zip(b).map(|(a, b)| a.max(b))),
        (Blocks(_), Cyclic(_)) | (Cyclic(_), Blocks(_)) => Unknown,
        _ => SCATTERED,
    }
}

/// The spread of some function of a value: equal inputs stay equal, distinct ones need not.
fn mapped(input: Spread) -> Spread {
    match input {
        Uniform | Distinct { .. } => Unknown,
        other => other,
    }
}

fn is_steady(spread: Spread) -> bool {
    matches!(spread, Uniform | Argument)
}

fn small(value: Value) -> Option<u32> {
    value
        .unsigned()
        .and_then(|number| u32::try_from(number).ok())
}

impl Survey<'_> {
    /// The spread of an operand, as `user` sees it.
    pub(super) fn spread(&self, user: Value, operand: u32) -> Spread {
        self.spread_within(user, operand, DEPTH)
    }

    fn spread_within(&self, user: Value, operand: u32, depth: u32) -> Spread {
        if self.function.is_uniform_use(user, operand) {
            return Uniform;
        }
        let value = user.operand(operand);
        if let Some(&known) = self.spreads.borrow().get(&value) {
            return known;
        }
        if depth == 0 {
            return Unknown;
        }
        self.spreads.borrow_mut().insert(value, Unknown);
        let spread = match self.derive(value, depth - 1) {
            // LLVM says that it diverges, whatever its operands do.
            Uniform => Unknown,
            Cyclic(Some(period)) if period >= self.target.lanes => LANE_NUMBER,
            Blocks(Some(0 | 1)) => LANE_NUMBER,
            other => other,
        };
        self.spreads.borrow_mut().insert(value, spread);
        spread
    }

    fn derive(&self, value: Value, depth: u32) -> Spread {
        use Opcode::*;
        let of = |operand| self.spread_within(value, operand, depth);
        let all = || (0..value.operand_count()).map(of).fold(Uniform, sum);
        let constant = || small(value.operand(1));
        let scaled = |spread| {
            if spread == LANE_NUMBER {
                SCATTERED
            } else {
                spread
            }
        };
        match value.opcode() {
            AtomicRmw | Call if let Some(spread) = self.tickets(value) => spread,
            ZExt | SExt | Trunc | Freeze | BitCast | PtrToInt | IntToPtr | AddrSpaceCast => of(0),
            Add | Sub if let Some(divisor) = remainder_by(value) => {
                self.remainder(of(0), small(divisor))
            }
            Add | Sub | Or | Xor | Gep => all(),
            Mul | Shl if is_steady(of(0)) || is_steady(of(1)) => scaled(all()),
            UDiv | SDiv if is_steady(of(1)) => quotient(of(0), constant()),
            LShr | AShr if is_steady(of(1)) => {
                quotient(of(0), constant().and_then(|bits| 1u32.checked_shl(bits)))
            }
            URem | SRem if is_steady(of(1)) => self.remainder(of(0), constant()),
            And => self.masked(value, of(0), of(1)),
            Phi => self.merged(value, depth),
            FPToSI | FPToUI if self.is_pixel_position(value.operand(0)) => SCATTERED,
            ExtractElement if self.holds_ids(value.operand(0)) => {
                self.work_item_id(constant().unwrap_or(0))
            }
            Call => match value.intrinsic() {
                "llvm.amdgcn.workitem.id.x" => self.work_item_id(0),
                "llvm.amdgcn.workitem.id.y" => self.work_item_id(1),
                "llvm.amdgcn.workitem.id.z" => self.work_item_id(2),
                "llvm.amdgcn.mbcnt.lo" | "llvm.amdgcn.mbcnt.hi" => LANE_NUMBER,
                "llvm.ctpop" if is_ballot_part(value.operand(0)) => of(0),
                name if name.starts_with("llvm.amdgcn.") || name.is_empty() => Unknown,
                _ => mapped(all()),
            },
            AtomicRmw | CmpXchg | Alloca => Unknown,
            _ if self.holds_ids(value) => self.work_item_id(0),
            _ if value.is_argument() && self.is_callable() => Argument,
            _ => mapped(all()),
        }
    }

    /// Lanes that add one amount to one counter mostly get their results in their own order.
    fn tickets(&self, atomic: Value) -> Option<Spread> {
        let site = Site::parse(atomic)
            .ok()
            .filter(|site| site.operator.combine == Binary::Add)?;
        let mut operands = site.address.clone().chain([site.value_operand]);
        operands
            .all(|operand| self.function.is_uniform_use(atomic, operand))
            .then(|| {
                if site.value().unsigned() == Some(1) {
                    LANE_NUMBER
                } else {
                    Blocks(None)
                }
            })
    }

    /// A compute shader receives its work-item ids in its first argument that is not `inreg`.
    fn holds_ids(&self, value: Value) -> bool {
        value.is_argument()
            && self.function.convention() == Convention::ComputeShader
            && self.function.lane_arguments().next() == Some(value)
    }

    /// The float arguments of a pixel shader that it rounds, as they are or shifted, are its position.
    fn is_pixel_position(&self, value: Value) -> bool {
        let shifted = value.opcode() == Opcode::FAdd && value.operand(1).is_constant();
        self.function.convention() == Convention::PixelShader
            && if shifted { value.operand(0) } else { value }.is_argument()
    }

    fn work_item_id(&self, dimension: u32) -> Spread {
        match (dimension, self.row_length) {
            (0, Some(length)) => Cyclic(Some(length)),
            (0, None) => LANE_NUMBER,
            (1, length) => Blocks(length),
            _ => Blocks(None),
        }
    }

    fn remainder(&self, dividend: Spread, divisor: Option<u32>) -> Spread {
        match (dividend, divisor) {
            (LANE_NUMBER, _) => Cyclic(divisor.filter(|&divisor| divisor > 0)),
            (Cyclic(Some(period)), Some(divisor))
                if divisor > 0 && period.is_multiple_of(divisor) =>
            {
                Cyclic(Some(divisor))
            }
            (SCATTERED, Some(divisor)) if divisor > self.target.lanes * self.target.lanes => {
                SCATTERED
            }
            _ => mapped(dividend),
        }
    }

    fn masked(&self, and: Value, left: Spread, right: Spread) -> Spread {
        let Some(mask) = and.operand(1).unsigned().filter(|&mask| mask != 0) else {
            // The lanes of a ballot that are below one's own differ for each lane of that ballot.
            return if is_ballot_part(and) {
                sum(left, right)
            } else {
                mapped(sum(left, right))
            };
        };
        let power = |bits: u32| 1u32 << bits.min(30);
        match mask.trailing_zeros() {
            0 if (mask.wrapping_add(1)).is_power_of_two() => {
                self.remainder(left, Some(power(mask.trailing_ones())))
            }
            0 => mapped(left),
            // A scaled index keeps its low zeros, whatever the mask.
            _ if left == SCATTERED && mask.count_ones() >= self.target.lanes.ilog2() => SCATTERED,
            low => quotient(left, Some(power(low))),
        }
    }

    /// A loop counter that steps uniformly spreads as its first value does. Other phis spread as
    /// their values do, if those agree.
    fn merged(&self, phi: Value, depth: u32) -> Spread {
        let steps = |next: Value| {
            matches!(next.opcode(), Opcode::Add | Opcode::Sub | Opcode::Gep)
                && next.operands().any(|operand| operand == phi)
                && (0..next.operand_count()).all(|index| {
                    next.operand(index) == phi || is_steady(self.spread_within(next, index, depth))
                })
        };
        let sources = (0..phi.operand_count()).filter(|&index| !steps(phi.operand(index)));
        let spreads = sources.map(|index| self.spread_within(phi, index, depth));
        spreads
            .reduce(|a, b| if a == b { a } else { Unknown })
            .unwrap_or(Unknown)
    }
}

fn quotient(dividend: Spread, divisor: Option<u32>) -> Spread {
    match dividend {
        LANE_NUMBER | Cyclic(Some(_)) => Blocks(divisor),
        Blocks(size) => Blocks(
            size.zip(divisor)
                .and_then(|(size, divisor)| size.checked_mul(divisor)),
        ),
        _ => mapped(dividend),
    }
}

/// The k of `x - x / k * k`, which is how LLVM writes a remainder whose quotient is used too.
fn remainder_by(difference: Value) -> Option<Value> {
    let product = Some(difference.operand(1)).filter(|product| product.opcode() == Opcode::Mul)?;
    let divides = |value: &Value| {
        matches!(value.opcode(), Opcode::UDiv | Opcode::SDiv)
            && value.operand(0) == difference.operand(0)
    };
    Some(product.operands().find(divides)?.operand(1))
}

/// Whether `value` is a ballot, or a ballot with some bits masked or cut off.
fn is_ballot_part(value: Value) -> bool {
    let is_ballot = |value: Value| {
        let value = if value.opcode() == Opcode::Trunc {
            value.operand(0)
        } else {
            value
        };
        matches!(
            value.intrinsic(),
            "llvm.amdgcn.ballot" | "llvm.amdgcn.icmp" | "llvm.read_register"
        )
    };
    value.opcode() == Opcode::And && value.operands().any(is_ballot)
}
