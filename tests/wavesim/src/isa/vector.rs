//! The vector unit's arithmetic, in all its encodings.

use anyhow::{Result, bail, ensure};

use super::dpp::Gather;
use super::field::{Destination, Field, Rest, Source};
use super::{Step, step, unknown};
use crate::asm::{Operand, Place, Statement};
use crate::machine::{Machine, register};
use crate::number::{Kind, Ty, set_bits};
use crate::ops::{self, Flag, Implied, Name, Op};

/// One operation across the lanes of a wave.
pub struct Vector {
    pub op: Op,
    pub sources: Vec<Source>,
    pub destination: Destination,
    /// Where a comparison's results or the carries go.
    mask: Option<Operand>,
    /// Whether a comparison also narrows `exec`.
    narrows: bool,
    dpp: Option<Gather>,
}

impl Vector {
    pub fn new(op: Op, operands: &[Operand], narrows: bool) -> Result<Self> {
        let nothing = Operand::new(Place::Nothing, 1);
        let (destination, mask, given) = match (op.flag, operands) {
            (Flag::Result, [_, _]) if narrows => (nothing, Some(nothing), operands),
            (Flag::Result, [mask, rest @ ..]) => (nothing, Some(*mask), rest),
            (Flag::Overflow, [first, mask, rest @ ..]) if rest.len() == op.arity => {
                (*first, Some(*mask), rest)
            }
            (_, [first, rest @ ..]) => (*first, None, rest),
            _ => bail!("too few operands"),
        };
        let in_vgpr = matches!(destination.place, Place::Vector(_));
        ensure!(
            in_vgpr || op.flag == Flag::Result,
            "the destination is no vector register"
        );
        let implied = op
            .implied
            .filter(|_| given.len() < op.arity)
            .map(|implied| match implied {
                Implied::Destination => destination,
                Implied::Lane => Operand::new(Place::Lane, 1),
                Implied::Condition => Operand::new(Place::Scalar(register::VCC), 2),
            });
        let all: Vec<_> = given.iter().copied().chain(implied).collect();
        ensure!(all.len() == op.arity, "wrong number of operands");
        let sources = all
            .into_iter()
            .zip(op.signature.sources)
            .map(|(o, ty)| Source::new(o, ty));
        let (sources, destination) = (
            sources.collect(),
            Destination {
                operand: destination,
                field: None,
            },
        );
        Ok(Self {
            op,
            sources,
            destination,
            mask,
            narrows,
            dpp: None,
        })
    }

    /// Leaves the results in the machine's batch, and returns the lanes that write them.
    #[inline]
    fn compute(&self, m: &mut Machine) -> u64 {
        let mut enabled = m.wave.exec();
        for (i, source) in self.sources.iter().enumerate() {
            let lanes = &mut m.batch.sources[i ^ usize::from(self.op.reversed && i < 2)];
            source.fetch(&m.wave, m.wave.index[i], lanes);
            if let (0, Some(dpp)) = (i, &self.dpp) {
                enabled = dpp.apply(&m.wave, lanes);
            }
            source.refine(lanes);
        }
        m.batch.count = 64 - enabled.leading_zeros() as usize;
        m.batch.flush = m.wave.flushes_f32();
        self.op.apply(&mut m.batch);
        enabled
    }

    fn execute(&self, m: &mut Machine) {
        let enabled = self.compute(m);
        self.destination
            .write(&mut m.wave, enabled, &m.batch.results);
        let Some(mask) = &self.mask else { return };
        let bits = match self.op.flag {
            Flag::Result => set_bits(enabled).fold(0, |bits, i| bits | m.batch.results[i] << i),
            _ => m.batch.overflow & enabled,
        };
        m.wave.write(mask, 0, bits);
        if self.narrows {
            m.wave.set_exec(bits);
        }
    }

    /// Takes the modifiers that pick halves and bytes of registers.
    fn take_selectors(&mut self, s: &mut Statement) -> Result<()> {
        let halves = s.list("op_sel")?.unwrap_or_default();
        let (result_half, source_halves) = halves.split_last().unwrap_or((&0, &[]));
        let high = *result_half == 1 || self.destination.operand.high;
        let accumulates = self.op.implied == Some(Implied::Destination);
        for (i, source) in self.sources.iter_mut().enumerate() {
            if source_halves.get(i) == Some(&1) || (accumulates && i == 2 && high) {
                source.field = Some(Field::half(true));
            }
            source.field = Field::take(s, &format!("src{i}_sel"))?.or(source.field);
        }
        if self.op.signature.result.bits == 16 {
            // gfx9's two-source encodings and all of gfx8's clear the other half.
            let keeps = s.generation() > 9 || (s.generation() == 9 && self.op.arity == 3);
            let rest = if keeps || high {
                Rest::Kept
            } else {
                Rest::Zero
            };
            self.destination.field = Some((Field::half(high), rest));
        } else if self.destination.operand.half {
            self.destination.field = Some((Field::half(high), Rest::Kept));
        }
        if let Some(field) = Field::take(s, "dst_sel")? {
            let rest = match s.take("dst_unused") {
                Some("UNUSED_PAD") => Rest::Zero,
                Some("UNUSED_SEXT") => Rest::Sign,
                Some("UNUSED_PRESERVE") | None => Rest::Kept,
                Some(other) => bail!("unknown modifier `dst_unused:{other}`"),
            };
            self.destination.field = Some((field, rest));
        }
        Ok(())
    }
}

pub fn take_output_modifiers(s: &mut Statement, op: &mut Op) -> Result<()> {
    op.signature.clamp = s.flag("clamp");
    op.signature.factor =
        s.number("mul")?.unwrap_or(1) as f64 / s.number("div")?.unwrap_or(1) as f64;
    Ok(())
}

/// Runs two operations that both read their sources before either writes.
pub fn together(first: Vector, second: Vector) -> Step {
    step(move |m| {
        let enabled = first.compute(m);
        let results = m.batch.results;
        second.compute(m);
        first.destination.write(&mut m.wave, enabled, &results);
        second
            .destination
            .write(&mut m.wave, enabled, &m.batch.results);
    })
}

pub fn dual(pair: &mut [Statement; 2]) -> Result<Step> {
    let [first, second] = pair.each_mut().map(|s| {
        let text = s.mnemonic.strip_prefix("v_dual_").ok_or_else(unknown)?;
        plain(s, Name::parse(text))
    });
    Ok(together(first?, second?))
}

fn plain(s: &mut Statement, mut name: Name) -> Result<Vector> {
    let narrows = name.stem.starts_with("cmpx_");
    name.stem = name.stem.replace("cmpx_", "cmp_");
    // gfx6 and gfx7 call the additions that carry `i32`.
    let carries = matches!(name.stem.as_str(), "add" | "sub" | "subrev");
    if carries && s.generation() < 9 && name.result == Ty::I32 {
        (name.result, name.source) = (Ty::U32, Ty::U32);
    }
    // Here `neg_lo` says that the bytes are signed.
    if s.mnemonic.contains("_iu") {
        match s.bits("neg_lo")?.unwrap_or(0) {
            0 => {}
            3 => name.source.kind = Kind::Signed,
            _ => bail!("dot products of mixed signs are not modelled"),
        }
    }
    let mut op = match name.stem.as_str() {
        "bitop3" => ops::truth_table(&name, s.number("bitop3")?.unwrap_or(0)),
        _ => Op::find(&name).ok_or_else(unknown)?,
    };
    take_output_modifiers(s, &mut op)?;
    let mut vector = Vector::new(op, &s.all()?, narrows)?;
    vector.take_selectors(s)?;
    Ok(vector)
}

pub fn decode(s: &mut Statement, text: &str) -> Result<Step> {
    let name = Name::parse(text);
    let mut vector = match name.stem.split_once("_mix") {
        Some((stem, half)) => super::packed::mixed(s, &name.with_stem(stem), half)?,
        None if name.stem.starts_with("movrel") => return relative_move(s, &name),
        None if name.stem == "swap" => {
            let [a, b] = s.exactly()?;
            let mut mov = |to, from| -> Result<Vector> {
                let op = Op::find(&name.with_stem("mov")).ok_or_else(unknown)?;
                let mut vector = Vector::new(op, &[to, from], false)?;
                vector.take_selectors(s)?;
                Ok(vector)
            };
            return Ok(together(mov(a, b)?, mov(b, a)?));
        }
        None => plain(s, name)?,
    };
    vector.dpp = Gather::take_dpp(s)?;
    Ok(step(move |m| vector.execute(m)))
}

/// A move whose source, destination or both are `m0` registers further on.
fn relative_move(s: &mut Statement, name: &Name) -> Result<Step> {
    let (source, destination) = match name.stem.as_str() {
        "movrels" => (1, 0),
        "movreld" => (0, 1),
        "movrelsd" => (1, 1),
        _ => return Err(unknown()),
    };
    let vector = plain(s, name.with_stem("mov"))?;
    Ok(step(move |m| {
        let index = usize::from(m.wave.sgprs[register::M0] as u8);
        m.wave.reserve(register::VECTORS + 256, &mut m.garbage);
        m.wave.index = [source * index, 0, 0, destination * index];
        vector.execute(m);
        m.wave.index = [0; 4];
    }))
}
