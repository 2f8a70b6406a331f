//! Registers and constants as the assembly spells them.

use crate::machine::{layout, register};
use crate::number::{Kind, Ty};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Scalar(usize),
    Vector(usize),
    Integer(i64),
    Float(f64),
    Scc,
    /// Each lane's own number, which `v_mbcnt` reads.
    Lane,
    /// `null` or `off`: reads as zero, and discards what is written.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Operand {
    pub place: Place,
    /// How many consecutive registers.
    pub count: usize,
    pub negate: bool,
    pub absolute: bool,
    pub sign_extend: bool,
    /// The upper half of a register, as in `v1.h`.
    pub high: bool,
    /// Whether `.l` or `.h` named a half.
    pub half: bool,
}

/// Reads a decimal or hexadecimal integer, signed or not, of up to 64 bits.
pub fn parse_integer(text: &str) -> Option<i64> {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    let magnitude = match digits.strip_prefix("0x") {
        Some(hex) => u64::from_str_radix(hex, 16).ok()?,
        None => digits.parse().ok()?,
    } as i64;
    Some(if text.starts_with('-') {
        magnitude.wrapping_neg()
    } else {
        magnitude
    })
}

impl Operand {
    pub fn new(place: Place, count: usize) -> Self {
        let (negate, absolute, sign_extend, high, half) = Default::default();
        Self {
            place,
            count,
            negate,
            absolute,
            sign_extend,
            high,
            half,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let within = |open, close| text.strip_prefix(open)?.strip_suffix(close);
        if let Some(value) = parse_integer(text) {
            Some(Self::new(Place::Integer(value), 1))
        } else if let Some(value) = text.contains('.').then(|| text.parse().ok()).flatten() {
            Some(Self::new(Place::Float(value), 1))
        } else if let Some(inner) = within("-", "").or(within("neg(", ")")) {
            Some(Self {
                negate: true,
                ..Self::parse(inner)?
            })
        } else if let Some(inner) = within("|", "|").or(within("abs(", ")")) {
            Some(Self {
                absolute: true,
                ..Self::parse(inner)?
            })
        } else if let Some(inner) = within("sext(", ")") {
            Some(Self {
                sign_extend: true,
                ..Self::parse(inner)?
            })
        } else if let Some(inner) = within("", ".l").or(within("", ".h")) {
            Some(Self {
                half: true,
                high: text.ends_with('h'),
                ..Self::parse(inner)?
            })
        } else {
            Self::special(text).or_else(|| Self::numbered(text))
        }
    }

    fn special(name: &str) -> Option<Self> {
        let place = match name {
            "off" | "null" => Place::Nothing,
            "scc" | "src_scc" => Place::Scc,
            "m0" => Place::Scalar(register::M0),
            "src_shared_base" => Place::Integer(layout::SHARED as i64),
            "src_private_base" => Place::Integer(layout::PRIVATE as i64),
            _ => {
                let pairs = [
                    ("vcc", register::VCC),
                    ("exec", register::EXEC),
                    ("flat_scratch", register::FLAT_SCRATCH),
                ];
                return pairs
                    .iter()
                    .find_map(|&(pair, low)| match name.strip_prefix(pair)? {
                        "" => Some(Self::new(Place::Scalar(low), 2)),
                        "_lo" => Some(Self::new(Place::Scalar(low), 1)),
                        "_hi" => Some(Self::new(Place::Scalar(low + 1), 1)),
                        _ => None,
                    });
            }
        };
        Some(Self::new(place, 1))
    }

    /// Reads `v7` or `s[4:5]`.
    fn numbered(text: &str) -> Option<Self> {
        let (file, range) = text.split_at(text.find(|c: char| !c.is_ascii_alphabetic())?);
        let range = range
            .strip_prefix('[')
            .and_then(|r| r.strip_suffix(']'))
            .unwrap_or(range);
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let (first, last): (u8, u8) = (first.parse().ok()?, last.parse().ok()?);
        let (first, last) = (usize::from(first), usize::from(last));
        let place = match file {
            "v" => Place::Vector(first),
            "a" => Place::Vector(register::ACCUMULATORS + first),
            "s" if last < register::VCC => Place::Scalar(first),
            "ttmp" if last < 16 => Place::Scalar(register::TTMP + first),
            _ => return None,
        };
        Some(Self::new(place, last.checked_sub(first)? + 1))
    }

    /// The `index`th register of a range. A constant stays itself.
    pub fn part(self, index: usize) -> Self {
        let place = match self.place {
            Place::Scalar(first) => Place::Scalar(first + index),
            Place::Vector(first) => Place::Vector(first + index),
            other => other,
        };
        Self {
            place,
            count: 1,
            ..self
        }
    }

    /// Turns a constant into the bits that an instruction sees when it reads a `ty`.
    pub fn typed(self, ty: Ty) -> Self {
        let bits = match self.place {
            Place::Float(x) if ty.is_float() => ty.encode(x),
            Place::Float(x) => Ty::new(Kind::Float, ty.bits.max(32)).encode(x),
            // A literal is the upper half of a double.
            Place::Integer(literal @ 65..=0xffff_ffff) if ty.is_float() && ty.bits == 64 => {
                (literal as u64) << 32
            }
            _ => return self,
        };
        Self {
            place: Place::Integer(bits as i64),
            ..self
        }
    }
}
