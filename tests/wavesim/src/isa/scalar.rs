//! The scalar unit's arithmetic.

use anyhow::{Context, Result, ensure};

use super::{Step, step, unknown};
use crate::asm::{Operand, Place, Statement};
use crate::machine::{Machine, register};
use crate::number::{Kind, Ty};
use crate::ops::{Flag, Implied, Name, Op};

struct Scalar {
    op: Op,
    destination: Operand,
    sources: [Operand; 3],
}

impl Scalar {
    fn new(op: Op, destination: Operand, mut sources: Vec<Operand>) -> Result<Self> {
        sources.extend(op.implied.map(|implied| match implied {
            Implied::Destination => destination,
            Implied::Condition => Operand::new(Place::Scc, 1),
            Implied::Lane => Operand::new(Place::Lane, 1),
        }));
        ensure!(sources.len() == op.arity, "wrong number of operands");
        sources.resize(3, Operand::new(Place::Nothing, 1));
        let sources = std::array::from_fn(|i| sources[i].typed(op.signature.sources[i]));
        Ok(Self {
            op,
            destination,
            sources,
        })
    }

    #[inline]
    fn execute(&self, m: &mut Machine) {
        let sources = std::array::from_fn(|i| {
            let (operand, ty) = (&self.sources[i], self.op.signature.sources[i]);
            super::field::signed(m.wave.read(operand, 0), operand, ty)
        });
        let result = self
            .op
            .apply_once(&mut m.batch, sources, m.wave.flushes_f32());
        m.wave.write(&self.destination, 0, result);
        m.wave.scc = match self.op.flag {
            Flag::None => return,
            Flag::NonZero | Flag::Result => result != 0,
            Flag::Overflow => m.batch.overflow != 0,
            Flag::ChoseFirst => result as u32 != sources[1] as u32,
        };
    }
}

pub fn decode(s: &mut Statement, text: &str) -> Result<Step> {
    let mut name = Name::parse(text);
    let mut operands = s.all()?;
    if let Some(stem) = short_immediate(&name, &mut operands) {
        name.stem = stem;
    }
    let (&first, rest) = operands.split_first().ok_or_else(unknown)?;
    if let Some((stem, kind @ ("saveexec" | "wrexec"))) = name.stem.rsplit_once('_') {
        return update_exec(&name.with_stem(stem), first, rest, kind == "saveexec");
    }
    let mut sources = rest.to_vec();
    match name.stem.as_str() {
        "movrels" | "movreld" => return relative_move(s, name.stem == "movrels"),
        "bfe" => name.stem = "bfe_packed".into(),
        "cmov" => {
            name.stem = "cselect".into();
            sources.push(first);
        }
        _ => {}
    }
    let mut op = Op::find(&name).ok_or_else(unknown)?;
    if s.mnemonic.starts_with("v_") {
        super::vector::take_output_modifiers(s, &mut op)?;
    }
    let scalar = match op.flag {
        Flag::Result => Scalar::new(op, Operand::new(Place::Nothing, 1), operands)?,
        _ => Scalar::new(op, first, sources)?,
    };
    Ok(step(move |m| scalar.execute(m)))
}

/// Rewrites the operands of a form with a 16-bit constant, and returns the general form's stem.
fn short_immediate(name: &Name, operands: &mut Vec<Operand>) -> Option<String> {
    let unit = name.stem.split('_').next()?;
    let general = unit.strip_suffix('k').filter(|general| {
        ["mov", "cmov", "add", "mul", "cmp"].contains(general) && operands.len() == 2
    })?;
    if let Place::Integer(value) = &mut operands[1].place {
        *value = Ty::new(name.source.kind, 16).integer(*value as u64) as i64;
    }
    if matches!(general, "add" | "mul") {
        operands.insert(0, operands[0]);
    }
    Some(name.stem.replacen(unit, general, 1))
}

/// `exec = op(source, exec)`, with the old or the new mask left in `destination`.
fn update_exec(name: &Name, destination: Operand, rest: &[Operand], old: bool) -> Result<Step> {
    let op = Op::find(name)
        .filter(|_| name.result.kind == Kind::Unsigned)
        .ok_or_else(unknown)?;
    let exec = Operand::new(
        Place::Scalar(register::EXEC),
        name.result.bits as usize / 32,
    );
    let scalar = Scalar::new(op, exec, [rest, &[exec]].concat())?;
    Ok(step(move |m| {
        let before = m.wave.read(&exec, 0);
        scalar.execute(m);
        m.wave.write(
            &destination,
            0,
            if old { before } else { m.wave.read(&exec, 0) },
        );
    }))
}

/// A move whose source or destination is `m0` registers further on.
fn relative_move(s: &Statement, from_indexed: bool) -> Result<Step> {
    let [destination, source] = s.exactly()?;
    Ok(Box::new(move |m, _| {
        let index = m.wave.sgprs[register::M0] as usize;
        let shift = |operand: Operand| {
            let moved = Operand {
                count: operand.count,
                ..operand.part(index)
            };
            let fits = matches!(moved.place, Place::Scalar(r) if r + moved.count <= register::VCC);
            fits.then_some(moved)
                .context("m0 indexes past the scalar registers")
        };
        let (to, from) = if from_indexed {
            (destination, shift(source)?)
        } else {
            (shift(destination)?, source)
        };
        m.wave.write(&to, 0, m.wave.read(&from, 0));
        Ok(())
    }))
}
