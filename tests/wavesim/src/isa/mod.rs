//! Turns a line of assembly into a step of the machine.

mod access;
mod address;
mod atomic;
mod control;
mod dpp;
mod field;
mod lanes;
mod packed;
mod scalar;
mod vector;

use anyhow::{Result, anyhow, bail};

use crate::asm::{Module, Statement};
use crate::machine::Machine;

type Step = Box<dyn Fn(&mut Machine, &Module) -> Result<()> + Send + Sync>;

pub struct Instruction {
    /// How many vector registers the wave must have.
    pub vgprs: usize,
    pub step: Step,
}

/// A step that cannot fail.
fn step(f: impl Fn(&mut Machine) + Send + Sync + 'static) -> Step {
    Box::new(move |machine, _| {
        f(machine);
        Ok(())
    })
}

fn unknown() -> anyhow::Error {
    anyhow!("unknown instruction")
}

pub fn decode(module: &Module, pc: usize) -> Result<Instruction> {
    let text = &module.code[pc].text;
    if let Some((first, second)) = text.split_once(" :: ") {
        let mut pair = [first, second].map(|text| Statement::new(module, pc, text));
        let step = vector::dual(&mut pair)?;
        let [first, second] = pair;
        return Ok(Instruction {
            vgprs: first.finish()?.max(second.finish()?),
            step,
        });
    }
    let mut statement = Statement::new(module, pc, text);
    let step = dispatch(&mut statement)?;
    Ok(Instruction {
        vgprs: statement.finish()?,
        step,
    })
}

fn dispatch(s: &mut Statement) -> Result<Step> {
    if s.mnemonic.is_empty() {
        bail!("execution runs past the end of the function");
    }
    for family in [control::decode, lanes::decode] {
        if let Some(step) = family(s)? {
            return Ok(step);
        }
    }
    match s.mnemonic.split_once('_').ok_or_else(unknown)? {
        ("s", name) if name.starts_with("load_") || name.starts_with("buffer_load_") => {
            access::scalar_load(s, name)
        }
        ("s", name) => scalar::decode(s, name),
        ("v", name) => match name.split_once('_') {
            Some(("s", name)) => scalar::decode(s, name),
            Some(("pk", name)) => packed::decode(s, name),
            _ => vector::decode(s, name),
        },
        (unit, name) => {
            let unit = address::Unit::parse(unit).ok_or_else(unknown)?;
            match name.strip_prefix("atomic_") {
                Some(name) => atomic::decode(s, unit, name),
                None => match access::Shape::parse(name) {
                    Some(shape) => access::decode(s, unit, shape),
                    None if unit == address::Unit::Lds => atomic::decode(s, unit, name),
                    None => Err(unknown()),
                },
            }
        }
    }
}
