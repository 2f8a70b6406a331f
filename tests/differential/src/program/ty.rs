//! The types of memory cells. A value of any type is held as its bits, zero-extended to 64.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    I8,
    I16,
    I32,
    I64,
    Half,
    BFloat,
    Float,
    Double,
    Half2,
    BFloat2,
}

/// A binary floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    exponent: u32,
    fraction: u32,
}

impl Type {
    pub fn bits(self) -> u32 {
        match self {
            Type::I8 => 8,
            Type::I16 | Type::Half | Type::BFloat => 16,
            Type::I32 | Type::Float | Type::Half2 | Type::BFloat2 => 32,
            Type::I64 | Type::Double => 64,
        }
    }

    pub fn bytes(self) -> u32 {
        self.bits() / 8
    }

    pub fn ones(self) -> u64 {
        u64::MAX >> (64 - self.bits())
    }

    pub fn signed(self, bits: u64) -> i64 {
        (bits << (64 - self.bits())) as i64 >> (64 - self.bits())
    }

    /// The type of a vector's elements, or a scalar type itself.
    pub fn element(self) -> Type {
        match self {
            Type::Half2 => Type::Half,
            Type::BFloat2 => Type::BFloat,
            scalar => scalar,
        }
    }

    pub fn elements(self) -> u32 {
        self.bits() / self.element().bits()
    }

    pub fn extract(self, bits: u64, index: u32) -> u64 {
        bits >> (index * self.element().bits()) & self.element().ones()
    }

    /// The value whose elements `element` gives.
    pub fn build(self, mut element: impl FnMut(u32) -> u64) -> u64 {
        let width = self.element().bits();
        (0..self.elements()).fold(0, |bits, index| bits | element(index) << (index * width))
    }

    /// The format of the elements, unless they are integers.
    pub fn format(self) -> Option<Format> {
        let (exponent, fraction) = match self.element() {
            Type::Half => (5, 10),
            Type::BFloat => (8, 7),
            Type::Float => (8, 23),
            Type::Double => (11, 52),
            _ => return None,
        };
        Some(Format { exponent, fraction })
    }

    pub fn is_float(self) -> bool {
        self.format().is_some()
    }

    /// A whole number in every element.
    pub fn number(self, number: i64) -> u64 {
        match self.format() {
            Some(format) => self.build(|_| format.encode(number as f64)),
            None => number as u64 & self.ones(),
        }
    }
}

impl Format {
    /// The bits of a significand, with the hidden one.
    pub fn precision(self) -> u32 {
        self.fraction + 1
    }

    /// The largest power of two. Twice this overflows.
    pub fn huge(self) -> f64 {
        2f64.powi(self.bias())
    }

    pub fn sign(self) -> u64 {
        1 << (self.exponent + self.fraction)
    }

    pub fn quiet_nan(self) -> u64 {
        self.infinity() | 1 << (self.fraction - 1)
    }

    pub fn decode(self, bits: u64) -> f64 {
        if self.fraction == 52 {
            return f64::from_bits(bits);
        }
        let magnitude = bits & !self.sign();
        let exponent = (magnitude >> self.fraction).max(1);
        let significand = magnitude - ((exponent - 1) << self.fraction);
        let value = match magnitude.cmp(&self.infinity()) {
            std::cmp::Ordering::Less => significand as f64 * self.step(exponent as i32),
            std::cmp::Ordering::Equal => f64::INFINITY,
            std::cmp::Ordering::Greater => f64::NAN,
        };
        if bits == magnitude { value } else { -value }
    }

    /// Rounds to nearest, ties to even. Every NaN becomes the one quiet NaN.
    pub fn encode(self, value: f64) -> u64 {
        if value.is_nan() {
            return self.quiet_nan();
        }
        if self.fraction == 52 {
            return value.to_bits();
        }
        let sign = u64::from(value.is_sign_negative()) * self.sign();
        let magnitude = value.abs().min(2.0 * self.huge());
        let exponent = ((magnitude.to_bits() >> 52) as i32 - 1023 + self.bias()).max(1);
        let significand = (magnitude / self.step(exponent)).round_ties_even() as u64;
        sign | ((((exponent - 1) as u64) << self.fraction) + significand)
    }

    fn bias(self) -> i32 {
        (1 << (self.exponent - 1)) - 1
    }

    fn infinity(self) -> u64 {
        self.sign() - (1 << self.fraction)
    }

    /// The distance between neighbouring values with this biased exponent.
    fn step(self, exponent: i32) -> f64 {
        2f64.powi(exponent - self.bias() - self.fraction as i32)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_as_the_host_does() {
        let format = Type::Float.format().unwrap();
        for value in [0.1, -0.0, 16777217.0, 16777219.0, 1e-40, 3.5e38, -1e300] {
            let rounded = value as f32;
            assert_eq!(format.encode(value), u64::from(rounded.to_bits()));
            assert_eq!(format.decode(rounded.to_bits().into()), f64::from(rounded));
        }
    }

    #[test]
    fn knows_the_short_formats() {
        assert_eq!(Type::Half2.number(-2), 0xc000_c000);
        assert_eq!(Type::BFloat.number(1), 0x3f80);
        assert_eq!(Type::Half.number(65520), 0x7c00);
    }
}
