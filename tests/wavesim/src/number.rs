//! The types that mnemonics name, and conversions between their bits and their values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Unsigned,
    Signed,
    Float,
    /// bfloat16.
    Brain,
    /// A scalar register read as one bit for each lane.
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ty {
    pub kind: Kind,
    pub bits: u32,
}

/// The lowest `count` bits.
#[inline]
pub fn ones(count: u32) -> u64 {
    u64::MAX.checked_shr(64 - count).unwrap_or(0)
}

/// The positions of the set bits, ascending.
pub fn set_bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// `x` times two to the `power`, for any power.
pub fn scale(x: f64, power: i32) -> f64 {
    let power = power.clamp(-2200, 2200);
    // The odd part goes first, so that only the last step can round.
    let step = 2f64.powi(1000 * power.signum());
    (0..power.abs() / 1000).fold(x * 2f64.powi(power % 1000), |x, _| x * step)
}

/// The `e` for which `|x| / 2^e` lies in [0.5, 1); 0 for zeros, infinities and NaNs.
pub fn exponent(x: f64) -> i32 {
    if x.is_subnormal() {
        exponent(scale(x, 64)) - 64
    } else if x.is_normal() {
        (x.to_bits() >> 52 & 0x7ff) as i32 - 1022
    } else {
        0
    }
}

impl Ty {
    pub const MASK: Self = Self::new(Kind::Mask, 1);
    pub const I16: Self = Self::new(Kind::Signed, 16);
    pub const U32: Self = Self::new(Kind::Unsigned, 32);
    pub const I32: Self = Self::new(Kind::Signed, 32);
    pub const F16: Self = Self::new(Kind::Float, 16);
    pub const F32: Self = Self::new(Kind::Float, 32);

    pub const fn new(kind: Kind, bits: u32) -> Self {
        Self { kind, bits }
    }

    /// Reads a word of a mnemonic, such as `u24` or `bf16`.
    pub fn parse(word: &str) -> Option<Self> {
        let (letters, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        let (kind, bits) = match (letters, digits.parse().ok()?) {
            ("b" | "u" | "iu", bits @ (4 | 8 | 16 | 24 | 32 | 64)) => (Kind::Unsigned, bits),
            ("i", bits @ (4 | 8 | 16 | 24 | 32 | 64)) => (Kind::Signed, bits),
            ("f", bits @ (16 | 32 | 64)) => (Kind::Float, bits),
            ("bf", 16) => (Kind::Brain, 16),
            _ => return None,
        };
        Some(Self::new(kind, bits))
    }

    #[inline]
    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::Brain)
    }

    #[inline]
    pub fn top_bit(self) -> u64 {
        1 << (self.bits - 1)
    }

    /// The least and the greatest value of an integer type.
    #[inline]
    pub fn range(self) -> (i128, i128) {
        let bias = i128::from(self.bias());
        (-bias, i128::from(ones(self.bits)) - bias)
    }

    #[inline]
    fn bias(self) -> u64 {
        if self.kind == Kind::Signed {
            self.top_bit()
        } else {
            0
        }
    }

    /// The low bits of `raw` as an integer. A float gives its bits.
    #[inline]
    pub fn integer(self, raw: u64) -> i128 {
        i128::from((raw & ones(self.bits)) ^ self.bias()) - i128::from(self.bias())
    }

    /// The stored bits of a float's fraction.
    pub fn fraction_bits(self) -> u32 {
        match (self.kind, self.bits) {
            (Kind::Brain, _) => 7,
            (_, 16) => 10,
            (_, 32) => 23,
            _ => 52,
        }
    }

    /// The bits of a float's positive infinity.
    pub fn infinity(self) -> u64 {
        ones(self.bits - 1) & !ones(self.fraction_bits())
    }

    /// The power of two of a float's least subnormal.
    fn least_power(self) -> i32 {
        2 - (1 << (self.bits - self.fraction_bits() - 2)) - self.fraction_bits() as i32
    }

    /// The value that the low bits of `raw` stand for.
    #[inline]
    pub fn value(self, raw: u64) -> f64 {
        match (self.kind, self.bits) {
            (Kind::Float, 32) => f32::from_bits(raw as u32).into(),
            (Kind::Float, 64) => f64::from_bits(raw),
            _ => self.other_value(raw),
        }
    }

    fn other_value(self, raw: u64) -> f64 {
        if !self.is_float() {
            return self.integer(raw) as f64;
        }
        let (width, magnitude) = (self.fraction_bits(), raw & ones(self.bits - 1));
        let size = if magnitude >= self.infinity() {
            f64::from_bits(f64::INFINITY.to_bits() | (magnitude & ones(width)) << (52 - width))
        } else {
            let binade = (magnitude >> width).saturating_sub(1);
            scale(
                (magnitude - (binade << width)) as f64,
                binade as i32 + self.least_power(),
            )
        };
        if raw & self.top_bit() == 0 {
            size
        } else {
            -size
        }
    }

    /// The bits of `x`: rounded to nearest for a float, truncated and saturated for an integer.
    #[inline]
    pub fn encode(self, x: f64) -> u64 {
        match (self.kind, self.bits) {
            (Kind::Float, 32) => (x as f32).to_bits().into(),
            (Kind::Float, 64) => x.to_bits(),
            (Kind::Float | Kind::Brain, _) => self.encode_short(x),
            _ => self.saturate(x as i128),
        }
    }

    fn encode_short(self, x: f64) -> u64 {
        let width = self.fraction_bits();
        let magnitude = if x.is_nan() {
            self.infinity() | 1 << (width - 1) | x.to_bits() >> (52 - width) & ones(width)
        } else if x.is_infinite() {
            self.infinity()
        } else if x == 0.0 {
            0
        } else {
            let power = (exponent(x) - 1 - width as i32).max(self.least_power());
            let steps = scale(x.abs(), -power).round_ties_even() as u64;
            ((((power - self.least_power()) as u64) << width) + steps).min(self.infinity())
        };
        magnitude
            | if x.is_sign_negative() {
                self.top_bit()
            } else {
                0
            }
    }

    /// The bits of the nearest value that an integer type holds.
    pub fn saturate(self, x: i128) -> u64 {
        let (least, greatest) = self.range();
        x.clamp(least, greatest) as u64 & ones(self.bits)
    }

    /// Replaces a subnormal float by the zero of its sign.
    pub fn flush(self, raw: u64) -> u64 {
        if raw & self.infinity() == 0 {
            raw & self.top_bit()
        } else {
            raw
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_short_float_survives_a_round_trip() {
        for ty in [Ty::F16, Ty::new(Kind::Brain, 16)] {
            for raw in (0..=0xffff).filter(|&raw| !ty.value(raw).is_nan()) {
                assert_eq!(ty.encode(ty.value(raw)), raw);
            }
        }
    }

    #[test]
    fn halves_round_to_nearest_even() {
        let cases = [
            (1.0, 0x3c00),
            (2049.0, 0x6800),
            (2051.0, 0x6802),
            (65519.0, 0x7bff),
            (65520.0, 0x7c00),
            (-scale(1.0, -25), 0x8000),
            (scale(1.5, -25), 1),
        ];
        for (x, bits) in cases {
            assert_eq!(Ty::F16.encode(x), bits, "{x}");
        }
    }
}
