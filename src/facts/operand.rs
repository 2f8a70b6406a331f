//! How an atomic's value differs between lanes.

use super::Survey;
use crate::llvm::{Opcode, Value};
use crate::plan::Values;
use crate::site::Site;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Uniform,
    /// One of two uniform values. Without a condition they are integers, to compare the value with.
    Either {
        condition: Option<Value>,
        then: Value,
        otherwise: Value,
    },
    PerLane,
}

impl Operand {
    pub fn values(self) -> Values {
        match self {
            Self::Uniform => Values::Uniform,
            Self::Either { .. } => Values::Either,
            Self::PerLane => Values::PerLane,
        }
    }
}

impl Survey<'_> {
    pub(super) fn operand(&self, site: &Site) -> Operand {
        if self
            .function
            .is_uniform_use(site.instruction, site.value_operand)
        {
            return Operand::Uniform;
        }
        let either = site.operator.identity.and_then(|_| {
            self.chosen(site)
                .or_else(|| self.two_integers(site.value()))
        });
        either.unwrap_or(Operand::PerLane)
    }

    fn chosen(&self, site: &Site) -> Option<Operand> {
        let value = site.value();
        if !self.sees_through(value, site.instruction.parent()) {
            return None;
        }
        let (ty, uniform) = (value.ty(), |index| {
            self.function.is_uniform_use(value, index) && self.is_everywhere(value.operand(index))
        });
        let condition = value.operands().next().filter(|first| first.is_flag())?;
        let (then, otherwise) = match value.opcode() {
            Opcode::Select if uniform(1) && uniform(2) => (value.operand(1), value.operand(2)),
            Opcode::ZExt => (ty.int(1), ty.int(0)),
            Opcode::SExt => (ty.int(u64::MAX), ty.int(0)),
            Opcode::UIToFP => (ty.real(1.0), ty.real(0.0)),
            _ => return None,
        };
        Some(Operand::Either {
            condition: Some(condition),
            then,
            otherwise,
        })
    }

    /// An integer with one unknown bit, or a phi of two constants.
    fn two_integers(&self, value: Value) -> Option<Operand> {
        let (unknown, set) = self.function.unknown_and_set_bits(value)?;
        let (then, otherwise) = if unknown.count_ones() == 1 {
            (set | unknown, set)
        } else if value.opcode() == Opcode::Phi {
            let mut constants = value
                .operands()
                .map(Value::unsigned)
                .collect::<Option<Vec<_>>>()?;
            constants.sort_unstable();
            constants.dedup();
            let [low, high] = constants[..] else {
                return None;
            };
            (high, low)
        } else {
            return None;
        };
        let [then, otherwise] = [then, otherwise].map(|number| value.ty().int(number));
        Some(Operand::Either {
            condition: None,
            then,
            otherwise,
        })
    }
}
