//! Loads and stores.

use anyhow::{Result, bail, ensure};

use super::address::{Address, Buffer, Unit, take_cache_policy};
use super::field::{Field, Rest};
use super::{Step, unknown};
use crate::asm::{Operand, Place, Statement};
use crate::machine::{Location, layout};
use crate::number::set_bits;

/// What a load or a store moves.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    stores: bool,
    bytes: usize,
    signed: bool,
    /// Only this half of the register takes part; true for the upper one.
    half: Option<bool>,
    /// LDS: two accesses, whose offsets count this many elements.
    paired: Option<u64>,
}

impl Shape {
    /// Reads a name such as `load_sbyte_d16_hi` or `write2st64_b32`.
    pub fn parse(name: &str) -> Option<Self> {
        let mut words = name.split('_');
        let verb = words.next()?;
        let (verb, pairing) = verb.split_at(verb.find('2').unwrap_or(verb.len()));
        let stores = match verb {
            "load" | "read" => false,
            "store" | "write" => true,
            _ => return None,
        };
        let mut shape = Self {
            stores,
            ..Self::default()
        };
        for word in words.chain([pairing]) {
            match word {
                "" => {}
                "2" | "2addr" => shape.paired = Some(1),
                "2st64" | "stride64" => shape.paired = Some(64),
                "d16" => shape.half = Some(false),
                "hi" => shape.half = Some(true),
                "byte" | "ubyte" | "u8" => shape.bytes = 1,
                "short" | "ushort" | "u16" => shape.bytes = 2,
                "sbyte" | "i8" => (shape.bytes, shape.signed) = (1, true),
                "sshort" | "i16" => (shape.bytes, shape.signed) = (2, true),
                "dword" => shape.bytes = 4,
                _ => {
                    shape.bytes = match word.strip_prefix("dwordx") {
                        Some(dwords) => 4 * usize::from(dwords.parse::<u8>().ok()?),
                        None => usize::from(word.strip_prefix('b')?.parse::<u16>().ok()? / 8),
                    }
                }
            }
        }
        (shape.bytes > 0).then_some(shape)
    }

    /// The bytes that one register holds.
    fn size(self) -> usize {
        self.bytes.min(4)
    }

    /// Each register of an operand, with its distance from the address.
    fn pieces(self, operand: Operand, start: u64) -> Result<Vec<(Operand, u64)>> {
        ensure!(
            operand.count == self.bytes.div_ceil(4),
            "wrong number of registers"
        );
        Ok((0..operand.count)
            .map(|i| (operand.part(i), start + 4 * i as u64))
            .collect())
    }

    /// A register's value after a load.
    fn merge(self, old: u64, loaded: u64) -> u64 {
        let value = Field {
            shift: 0,
            bits: 8 * self.size() as u32,
        }
        .extract(loaded, self.signed);
        self.half.map_or(value, |high| {
            Field::half(high).insert(old, value, Rest::Kept)
        })
    }
}

pub fn decode(s: &mut Statement, unit: Unit, mut shape: Shape) -> Result<Step> {
    take_cache_policy(s);
    let (address, data) = Address::take(s, unit, !shape.stores)?;
    let pieces = match (shape.paired, &data[..]) {
        (None, &[data]) => {
            shape.half = if data.half {
                Some(data.high)
            } else {
                shape.half
            };
            shape.pieces(data, 0)?
        }
        (Some(stride), _) => {
            let count = shape.bytes / 4;
            let [first, second] = match data[..] {
                [both] if both.count == 2 * count => [0, count].map(|at| Operand {
                    count,
                    ..both.part(at)
                }),
                [first, second] => [first, second],
                _ => bail!("wrong number of operands"),
            };
            let mut start = |name| -> Result<u64> {
                Ok(u64::from(s.number(name)?.unwrap_or(0) as u8) * stride * shape.bytes as u64)
            };
            [
                shape.pieces(first, start("offset0")?)?,
                shape.pieces(second, start("offset1")?)?,
            ]
            .concat()
        }
        _ => bail!("wrong number of operands"),
    };
    ensure!(pieces.len() <= 4, "wrong number of registers");
    let size = shape.size();
    Ok(Box::new(move |m, _| {
        let mut locations = [Location::OutOfRange(0); 4];
        for lane in set_bits(m.wave.exec()) {
            // A load may overwrite its own address.
            for (location, (_, extra)) in locations.iter_mut().zip(&pieces) {
                *location = address.locate(&m.wave, lane, *extra, size);
            }
            for (&location, (register, _)) in locations.iter().zip(&pieces) {
                let held = m.wave.read(register, lane);
                if shape.stores {
                    m.store(
                        location,
                        size,
                        if shape.half == Some(true) {
                            held >> 16
                        } else {
                            held
                        },
                    )?;
                } else {
                    let loaded = m.load(location, size)?;
                    m.wave.write(register, lane, shape.merge(held, loaded));
                }
            }
        }
        Ok(())
    }))
}

pub fn scalar_load(s: &mut Statement, name: &str) -> Result<Step> {
    let shape = Shape::parse(name.trim_start_matches("buffer_")).ok_or_else(unknown)?;
    take_cache_policy(s);
    let [destination, base, mut vector] = s.exactly()?;
    if let (Place::Integer(dwords), ..8) = (&mut vector.place, s.generation()) {
        *dwords *= 4;
    }
    let offset = s.number("offset")?.unwrap_or(0);
    let address = if name.starts_with("buffer_") {
        Address::Buffer(Buffer::scalar(base, vector, offset)?)
    } else {
        Address::Linear {
            unit: Unit::Global,
            vector,
            scalar: base,
            offset,
        }
    };
    let (pieces, size) = (shape.pieces(destination, 0)?, shape.size());
    ensure!(pieces.len() <= 16, "wrong number of registers");
    Ok(Box::new(move |m, _| {
        let mut values = [0; 16];
        for (i, (_, extra)) in pieces.iter().enumerate() {
            values[i] = match address.locate(&m.wave, 0, *extra, size) {
                // A shader finds its scratch descriptor in a driver's table: PAL's lies beside the
                // code, and Mesa passes a pointer to its own.
                Location::Global(at)
                    if [layout::CODE, layout::SCRATCH].contains(&(at >> 32 << 32)) =>
                {
                    layout::SCRATCH_DESCRIPTOR[i % 4].into()
                }
                Location::Global(at) => {
                    match m.load(Location::Global(at & !(size as u64 - 1)), size) {
                        // The compiler widens scalar loads, so only the first dword has to exist.
                        Err(_) if i > 0 => m.garbage.u64(..),
                        loaded => loaded?,
                    }
                }
                other => m.load(other, size)?,
            };
        }
        for ((register, _), value) in pieces.iter().zip(values) {
            m.wave.write(register, 0, shape.merge(0, value));
        }
        Ok(())
    }))
}
