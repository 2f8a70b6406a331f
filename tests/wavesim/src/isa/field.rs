//! The sources and the destination of a vector instruction, which may be parts of registers.

use anyhow::{Result, bail};

use crate::asm::{Operand, Place, Statement};
use crate::machine::Wave;
use crate::number::{Kind, Ty, ones, set_bits};
use crate::ops::Lanes;

/// Some bits of a register.
#[derive(Clone, Copy, PartialEq)]
pub struct Field {
    pub shift: u32,
    pub bits: u32,
}

impl Field {
    pub fn half(high: bool) -> Self {
        Self {
            shift: 16 * u32::from(high),
            bits: 16,
        }
    }

    /// Takes an SDWA selector.
    pub fn take(s: &mut Statement, modifier: &str) -> Result<Option<Self>> {
        let (shift, bits) = match s.take(modifier) {
            None => return Ok(None),
            Some("BYTE_0") => (0, 8),
            Some("BYTE_1") => (8, 8),
            Some("BYTE_2") => (16, 8),
            Some("BYTE_3") => (24, 8),
            Some("WORD_0") => (0, 16),
            Some("WORD_1") => (16, 16),
            Some("DWORD") => (0, 32),
            Some(other) => bail!("unknown modifier `{modifier}:{other}`"),
        };
        Ok(Some(Self { shift, bits }))
    }

    pub fn extract(self, raw: u64, signed: bool) -> u64 {
        let kind = if signed { Kind::Signed } else { Kind::Unsigned };
        Ty::new(kind, self.bits).integer(raw >> self.shift) as u64
    }

    pub fn insert(self, old: u64, value: u64, rest: Rest) -> u64 {
        let kept = if rest == Rest::Kept {
            old & !(ones(self.bits) << self.shift)
        } else {
            0
        };
        kept | Self { shift: 0, ..self }.extract(value, rest == Rest::Sign) << self.shift
    }
}

/// What becomes of the bits around a field that is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Rest {
    Zero,
    Sign,
    Kept,
}

/// Applies an operand's `|x|` and `-x`.
#[inline]
pub fn signed(raw: u64, operand: &Operand, ty: Ty) -> u64 {
    let sign = |on| if on { ty.top_bit() } else { 0 };
    raw & !sign(operand.absolute) ^ sign(operand.negate)
}

#[derive(Clone, Copy)]
pub struct Source {
    pub operand: Operand,
    pub ty: Ty,
    pub field: Option<Field>,
}

impl Source {
    pub fn new(operand: Operand, ty: Ty) -> Self {
        Self {
            operand: operand.typed(ty),
            ty,
            field: operand.high.then(|| Field::half(true)),
        }
    }

    /// Reads whole registers, `index` further on if they are VGPRs.
    #[inline]
    pub fn fetch(&self, wave: &Wave, index: usize, lanes: &mut Lanes) {
        match self.operand.place {
            Place::Vector(first) => {
                *lanes = wave.vgprs[first + index].map(u64::from);
                if self.operand.count > 1 {
                    for (lane, &high) in lanes.iter_mut().zip(&wave.vgprs[first + index + 1]) {
                        *lane |= u64::from(high) << 32;
                    }
                }
            }
            Place::Lane => *lanes = std::array::from_fn(|lane| lane as u64),
            _ if self.ty == Ty::MASK => {
                let mask = wave.read(&self.operand, 0);
                *lanes = std::array::from_fn(|lane| mask >> lane & 1);
            }
            _ => lanes.fill(wave.read(&self.operand, 0)),
        }
    }

    /// Applies the selector and the sign modifiers to what was fetched.
    #[inline]
    pub fn refine(&self, lanes: &mut Lanes) {
        if let Some(field) = self.field {
            *lanes = lanes.map(|raw| field.extract(raw, self.operand.sign_extend));
        }
        if self.operand.negate || self.operand.absolute {
            *lanes = lanes.map(|raw| signed(raw, &self.operand, self.ty));
        }
    }
}

#[derive(Clone, Copy)]
pub struct Destination {
    pub operand: Operand,
    pub field: Option<(Field, Rest)>,
}

impl Destination {
    #[inline]
    pub fn write(&self, wave: &mut Wave, enabled: u64, results: &Lanes) {
        let Place::Vector(first) = self.operand.place else {
            return;
        };
        let first = first + wave.index[3];
        if let Some((field, rest)) = self.field {
            let register = &mut wave.vgprs[first];
            for lane in set_bits(enabled) {
                register[lane] = field.insert(register[lane].into(), results[lane], rest) as u32;
            }
            return;
        }
        for (register, shift) in wave.vgprs[first..][..self.operand.count]
            .iter_mut()
            .zip([0, 32])
        {
            if enabled == u64::MAX {
                *register = results.map(|result| (result >> shift) as u32);
            } else {
                set_bits(enabled).for_each(|lane| register[lane] = (results[lane] >> shift) as u32);
            }
        }
    }
}
