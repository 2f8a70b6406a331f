//! Reads the value that a compare-and-swap stores as an operator's work on the value it expects.

use super::{Operand, against, uncast};
use crate::llvm::{self, IntPredicate, Opcode, Value};
use crate::operator::{Binary, Operator};

/// The operator that replaces memory by the operand exactly where `predicate` holds between them.
pub fn replacing_where(predicate: IntPredicate) -> Option<&'static Operator> {
    use IntPredicate::*;
    Operator::named(match predicate {
        SLT | SLE => "max",
        SGT | SGE => "min",
        ULT | ULE => "umax",
        UGT | UGE => "umin",
        EQ | NE => return None,
    })
}

/// Reads `desired` as `seen` combined with something.
pub fn update(desired: Value, seen: Value) -> Option<(&'static Operator, Operand)> {
    let is_seen = |index| uncast(desired.operand(index)) == seen;
    let apply = match desired.opcode() {
        Opcode::Sub | Opcode::FSub if is_seen(0) => {
            let name = if desired.opcode() == Opcode::Sub {
                "sub"
            } else {
                "fsub"
            };
            return Some((Operator::named(name)?, Operand::Value(desired.operand(1))));
        }
        Opcode::Call if desired.intrinsic() == "llvm.fmuladd" && is_seen(2) => {
            return Some((
                Operator::named("fadd")?,
                Operand::Product(desired.operand(0), desired.operand(1)),
            ));
        }
        Opcode::Select => {
            let replaced_if_true = is_seen(2);
            let operand = desired.operand(if replaced_if_true { 1 } else { 2 });
            let (predicate, left) = against(desired.operand(0), operand)?;
            let predicate = if replaced_if_true {
                predicate
            } else {
                llvm::inverse(predicate)
            };
            let chooses = uncast(left) == seen && (replaced_if_true || is_seen(1));
            return Some((
                replacing_where(predicate).filter(|_| chooses)?,
                Operand::Value(operand),
            ));
        }
        Opcode::Add => Binary::Add,
        Opcode::And => Binary::And,
        Opcode::Or => Binary::Or,
        Opcode::Xor => Binary::Xor,
        Opcode::FAdd => Binary::FAdd,
        Opcode::Call => Binary::Intrinsic(desired.intrinsic()),
        _ => return None,
    };
    let operator = Operator::applying(apply)?;
    let symmetric = operator.apply == operator.combine;
    let other = if is_seen(0) {
        1
    } else {
        (symmetric && is_seen(1)).then_some(0)?
    };
    Some((operator, Operand::Value(desired.operand(other))))
}
