//! How each kind of memory instruction finds a lane's address.

use anyhow::{Context, Result, bail, ensure};

use crate::asm::{Operand, Place, Statement};
use crate::machine::{Location, Wave, layout};

/// The first word of a memory instruction's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Global,
    Flat,
    Scratch,
    Lds,
    Buffer,
    Image,
}

impl Unit {
    pub fn parse(word: &str) -> Option<Self> {
        Some(match word {
            "global" => Self::Global,
            "flat" => Self::Flat,
            "scratch" => Self::Scratch,
            "ds" => Self::Lds,
            "buffer" => Self::Buffer,
            "image" => Self::Image,
            _ => return None,
        })
    }
}

/// Takes the cache modifiers, and says whether they ask an atomic for the old value.
pub fn take_cache_policy(s: &mut Statement) -> bool {
    for hint in ["slc", "dlc", "scc", "sc1", "nt", "nv", "scope"] {
        s.take(hint);
    }
    let temporal = s.take("th").is_some_and(|hint| hint.contains("RETURN"));
    s.flag("glc") | s.flag("sc0") | temporal
}

pub enum Address {
    /// The sum of a vector part, a scalar part and a constant.
    Linear {
        unit: Unit,
        vector: Operand,
        scalar: Operand,
        offset: i64,
    },
    Buffer(Buffer),
    Image {
        descriptor: usize,
        coordinates: Vec<(Operand, u32)>,
        bits: u32,
        /// gfx9 packs one or two 16-bit coordinates alike, and the image says which it is.
        padded: bool,
    },
}

pub struct Buffer {
    descriptor: usize,
    index: Option<Operand>,
    vector: Operand,
    scalar: Operand,
    offset: i64,
    /// gfx6 and gfx7: `vector` is a whole address, and nothing is checked.
    wide: bool,
}

fn descriptor(operand: Operand, words: usize) -> Result<usize> {
    match operand.place {
        Place::Scalar(first) if operand.count >= words => Ok(first),
        _ => bail!("bad descriptor"),
    }
}

impl Address {
    /// Takes the address out of an instruction, and returns it with the other operands. `returns`
    /// says whether a result comes first, in the encodings that put it before the address.
    pub fn take(s: &mut Statement, unit: Unit, returns: bool) -> Result<(Self, Vec<Operand>)> {
        if unit == Unit::Image {
            return Ok((Self::image(s)?, vec![s.operand(0)?]));
        }
        let offset = s.number("offset")?.unwrap_or(0);
        if unit == Unit::Buffer {
            let [data, vector, resource, scalar] = s.exactly()?;
            let (indexed, has_offset, wide) = (s.flag("idxen"), s.flag("offen"), s.flag("addr64"));
            let needed = usize::from(indexed) + usize::from(has_offset);
            ensure!(vector.count >= needed, "too few address registers");
            let buffer = Buffer {
                descriptor: descriptor(resource, 4)?,
                index: indexed.then(|| vector.part(0)),
                vector: match (wide, has_offset) {
                    (true, _) => vector,
                    (_, true) => vector.part(indexed.into()),
                    _ => Operand::new(Place::Nothing, 1),
                },
                scalar,
                offset,
                wide,
            };
            return Ok((Self::Buffer(buffer), vec![data]));
        }
        let mut rest = s.all()?;
        let scalar = match unit {
            Unit::Global | Unit::Scratch => rest.pop().context("too few operands")?,
            _ => Operand::new(Place::Nothing, 1),
        };
        ensure!(rest.len() > usize::from(returns), "too few operands");
        let vector = rest.remove(returns.into());
        Ok((
            Self::Linear {
                unit,
                vector,
                scalar,
                offset,
            },
            rest,
        ))
    }

    fn image(s: &mut Statement) -> Result<Self> {
        let registers = s.registers(1)?;
        for implied_by_operands in ["dmask", "unorm", "da"] {
            s.take(implied_by_operands);
        }
        let bits = if s.flag("a16") { 16 } else { 32 };
        let dim = s.take("dim");
        let padded = dim.is_none() && bits == 16 && registers.len() == 1;
        let count = match dim.map(|dim| dim.trim_start_matches("SQ_RSRC_IMG_")) {
            Some("1D") => 1,
            Some("2D" | "1D_ARRAY") => 2,
            Some("3D" | "2D_ARRAY" | "CUBE" | "2D_MSAA") => 3,
            None if bits == 32 && registers.len() <= 3 => registers.len(),
            None if bits == 16 && registers.len() <= 2 => registers.len() + 1,
            _ => bail!("this kind of image is not modelled"),
        };
        let parts = |register: &Operand| {
            let register = *register;
            (0..32)
                .step_by(bits as usize)
                .map(move |shift| (register, shift))
        };
        let coordinates = registers.iter().flat_map(parts).take(count).collect();
        Ok(Self::Image {
            descriptor: descriptor(s.operand(2)?, 8)?,
            coordinates,
            bits,
            padded,
        })
    }

    /// Where a lane's access of `size` bytes lands, `extra` bytes past its address.
    #[inline]
    pub fn locate(&self, wave: &Wave, lane: usize, extra: u64, size: usize) -> Location {
        match self {
            Self::Linear {
                unit,
                vector,
                scalar,
                offset,
            } => {
                let sum = wave
                    .read(vector, lane)
                    .wrapping_add(wave.read(scalar, lane));
                let address = sum.wrapping_add_signed(*offset).wrapping_add(extra);
                match unit {
                    Unit::Flat => Location::flat(address, lane),
                    Unit::Lds => Location::Shared(address as u32),
                    Unit::Scratch => Location::Private {
                        lane,
                        offset: address as u32,
                    },
                    _ => Location::Global(address),
                }
            }
            Self::Buffer(buffer) => buffer.locate(wave, lane, extra, size),
            Self::Image {
                descriptor,
                coordinates,
                bits,
                padded,
            } => {
                // The layout of `launch::arguments::descriptor`.
                let words = &wave.sgprs[*descriptor..];
                let (mut address, mut pitch, mut inside) = (base(words), u64::from(words[5]), true);
                let extents = &words[2..if *padded && words[3] == 1 { 3 } else { 5 }];
                for ((register, shift), &extent) in coordinates.iter().zip(extents) {
                    let position = wave.read(register, lane) >> shift & crate::number::ones(*bits);
                    inside &= position < extent.into();
                    address = address.wrapping_add(position.wrapping_mul(pitch));
                    pitch = pitch.wrapping_mul(extent.into());
                }
                checked(address.wrapping_add(extra), inside)
            }
        }
    }
}

fn base(words: &[u32]) -> u64 {
    u64::from(words[1] & 0xffff) << 32 | u64::from(words[0])
}

fn checked(address: u64, inside: bool) -> Location {
    if inside {
        Location::Global(address)
    } else {
        Location::OutOfRange(address)
    }
}

impl Buffer {
    /// The address of a scalar load through a descriptor.
    pub fn scalar(resource: Operand, vector: Operand, offset: i64) -> Result<Self> {
        let (descriptor, scalar) = (descriptor(resource, 4)?, Operand::new(Place::Nothing, 1));
        Ok(Self {
            descriptor,
            index: None,
            vector,
            scalar,
            offset,
            wide: false,
        })
    }

    fn locate(&self, wave: &Wave, lane: usize, extra: u64, size: usize) -> Location {
        let words = &wave.sgprs[self.descriptor..];
        let start = base(words) + u64::from(wave.read(&self.scalar, 0) as u32);
        let offset = wave
            .read(&self.vector, lane)
            .wrapping_add_signed(self.offset + extra as i64);
        if self.wide {
            // The base has 48 bits, and may stand for a negative offset.
            return Location::Global(start.wrapping_add(offset) & crate::number::ones(48));
        }
        let offset = offset as u32;
        if base(words) >> 32 == layout::SCRATCH >> 32 {
            // The scalar part of a scratch address counts the bytes of the whole wave.
            let offset = offset.wrapping_add(start as u32 / wave.size as u32);
            return Location::Private { lane, offset };
        }
        let (stride, records) = (u64::from(words[1] >> 16 & 0x3fff), u64::from(words[2]));
        let own = if words[3] & layout::ADD_TID == 0 {
            0
        } else {
            lane as u64
        };
        let index = self.index.map_or(0, |index| wave.read(&index, lane)) + own;
        let inside = if self.index.is_some() && stride != 0 {
            index < records
        } else {
            u64::from(offset) + size as u64 <= records * stride.max(1)
        };
        checked(start + index * stride + u64::from(offset), inside)
    }
}
