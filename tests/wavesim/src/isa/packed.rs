//! Instructions on pairs of values, and on a mix of halves and floats.

use anyhow::{Result, ensure};

use super::field::{Field, Rest};
use super::vector::{Vector, take_output_modifiers, together};
use super::{Step, unknown};
use crate::asm::{Place, Statement};
use crate::number::Ty;
use crate::ops::{Name, Op};

/// `v_pk_*`: the plain operation, once for each half of the result.
pub fn decode(s: &mut Statement, text: &str) -> Result<Step> {
    let name = Name::parse(text);
    let operands = s.all()?;
    let clamp = s.flag("clamp");
    let mut selects = [
        s.bits("op_sel")?.unwrap_or(0),
        s.bits("op_sel_hi")?.unwrap_or(7),
    ];
    let negates = [
        s.bits("neg_lo")?.unwrap_or(0),
        s.bits("neg_hi")?.unwrap_or(0),
    ];
    let moves = name.stem == "mov";
    if moves {
        // Each half has a source of its own, and `op_sel` serves both.
        ensure!(operands.len() == 3, "wrong number of operands");
        selects[1] = selects[0] >> 1;
    }
    let half = |half: usize| -> Result<Vector> {
        let mut op = Op::find(&name).ok_or_else(unknown)?;
        op.signature.clamp = clamp;
        let own = if moves {
            vec![operands[0], operands[1 + half]]
        } else {
            operands.clone()
        };
        let mut vector = Vector::new(op, &own, false)?;
        for (i, source) in vector.sources.iter_mut().enumerate() {
            let high = selects[half] >> i & 1;
            source.operand.negate = negates[half] >> i & 1 == 1;
            if name.source.bits == 16 {
                source.field = Some(Field::half(high == 1));
            } else if let Place::Integer(_) = source.operand.place {
                source.field = Some(Field {
                    shift: 32 * high as u32,
                    bits: 32,
                });
            } else {
                ensure!(source.operand.count == 2, "expected a pair of registers");
                source.operand = source.operand.part(high);
            }
        }
        if name.result.bits == 16 {
            vector.destination.field = Some((Field::half(half == 1), Rest::Kept));
        } else {
            ensure!(own[0].count == 2, "expected a pair of registers");
            vector.destination.operand = own[0].part(half);
        }
        Ok(vector)
    };
    Ok(together(half(0)?, half(1)?))
}

/// `v_fma_mix*` and `v_mad_mix*`: `op_sel_hi` marks the sources that are halves.
pub fn mixed(s: &mut Statement, name: &Name, result_half: &str) -> Result<Vector> {
    let (highs, halves) = (
        s.bits("op_sel")?.unwrap_or(0),
        s.bits("op_sel_hi")?.unwrap_or(0),
    );
    let single = Name {
        result: Ty::F32,
        source: Ty::F32,
        ..name.clone()
    };
    let mut op = Op::find(&single).ok_or_else(unknown)?;
    op.signature.result = name.result;
    op.signature.sources = [0, 1, 2].map(|i| {
        if halves >> i & 1 == 1 {
            Ty::F16
        } else {
            Ty::F32
        }
    });
    take_output_modifiers(s, &mut op)?;
    let mut vector = Vector::new(op, &s.all()?, false)?;
    for (i, source) in vector.sources.iter_mut().enumerate() {
        source.field = (source.ty == Ty::F16).then(|| Field::half(highs >> i & 1 == 1));
    }
    vector.destination.field = match result_half {
        "" => None,
        "lo" | "hi" => Some((Field::half(result_half == "hi"), Rest::Kept)),
        _ => return Err(unknown()),
    };
    Ok(vector)
}
