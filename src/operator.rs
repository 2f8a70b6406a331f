//! What is known about each atomic operation: one row of [`OPERATORS`] apiece.
//!
//! The operands of several lanes *combine* into one operand with the same effect. A lane's own
//! result is the old value with the combined operands of the lanes before it *applied*.

/// A floating-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Float {
    Half,
    /// bfloat.
    Brain,
    Single,
    Double,
}

/// The type of an atomic's operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    Int(u32),
    Float(Float),
    /// A vector of two.
    Pair(Float),
}

impl Number {
    pub fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits,
            Self::Float(Float::Half | Float::Brain) => 16,
            Self::Float(Float::Single) => 32,
            Self::Float(Float::Double) => 64,
            Self::Pair(float) => 2 * Self::Float(float).bits(),
        }
    }

    pub fn float(self) -> Option<Float> {
        match self {
            Self::Int(_) => None,
            Self::Float(float) | Self::Pair(float) => Some(float),
        }
    }

    /// Whether lanes know how to pass such a value around.
    pub fn is_supported(self) -> bool {
        matches!(
            self,
            Self::Int(8 | 16 | 32 | 64) | Self::Float(_) | Self::Pair(Float::Half | Float::Brain)
        )
    }

    /// The type that values are combined in: at least 32 bits. Short floats are so rounded once.
    pub fn widened(self) -> Self {
        match self {
            Self::Float(Float::Half | Float::Brain) => Self::Float(Float::Single),
            Self::Pair(_) => Self::Pair(Float::Single),
            Self::Int(bits) => Self::Int(bits.max(32)),
            _ => self,
        }
    }
}

impl Float {
    /// The size from which a sum, in the working type, rounds to infinity in this one.
    pub fn overflow(self) -> f64 {
        match self {
            Self::Half => 65520.0,
            Self::Brain => 2f64.powi(128) - 2f64.powi(119),
            Self::Single | Self::Double => f64::INFINITY,
        }
    }

    /// Adding anything smaller than this to a finite value cannot overflow: it is half a unit in
    /// the last place of the largest one. For half that would be 16, too small to be of use.
    pub fn headroom(self) -> Option<f64> {
        match self {
            Self::Half => None,
            Self::Brain => Some(2f64.powi(119)),
            Self::Single => Some(2f64.powi(103)),
            Self::Double => Some(2f64.powi(970)),
        }
    }
}

/// How an atomic orders the accesses around it. Neither is `monotonic`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ordering {
    pub acquires: bool,
    pub releases: bool,
}

/// A function of two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Binary {
    Add,
    Sub,
    And,
    Or,
    Xor,
    FAdd,
    Intrinsic(&'static str),
    /// The second value.
    Second,
}

/// The operand that changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Identity {
    Zero,
    AllOnes,
    SignedMin,
    SignedMax,
    Real(f64),
}

impl Identity {
    /// The bits of an integer identity of this width.
    pub fn bits(self, width: u32) -> u64 {
        let all = u64::MAX >> (64 - width);
        match self {
            Self::Zero | Self::Real(_) => 0,
            Self::AllOnes => all,
            Self::SignedMin => all ^ (all >> 1),
            Self::SignedMax => all >> 1,
        }
    }
}

/// What combining n copies of one value comes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    Product,
    SaturatingProduct,
    /// The value if n is odd.
    Parity,
    /// The value, unless n is 0.
    Once,
}

#[derive(Debug)]
pub struct Operator {
    /// As `atomicrmw` spells it.
    pub name: &'static str,
    /// As buffer and image intrinsics spell it, where that differs.
    aliases: &'static [&'static str],
    pub combine: Binary,
    pub apply: Binary,
    pub identity: Option<Identity>,
    pub repeat: Repeat,
    /// Takes one value back out of a combination.
    pub inverse: Option<Binary>,
    /// Operands are negated before they combine, and the combination after. That keeps the sign
    /// of a zero that a subtraction leaves.
    pub negates: bool,
}

impl PartialEq for Operator {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

const fn row(name: &'static str, combine: Binary, identity: Identity, repeat: Repeat) -> Operator {
    let identity = Some(identity);
    Operator {
        name,
        aliases: &[],
        combine,
        apply: combine,
        identity,
        repeat,
        inverse: None,
        negates: false,
    }
}

const fn extremum(name: &'static str, intrinsic: &'static str, identity: Identity) -> Operator {
    row(name, Binary::Intrinsic(intrinsic), identity, Repeat::Once)
}

const ADD: Operator = Operator {
    inverse: Some(Binary::Sub),
    ..row("add", Binary::Add, Identity::Zero, Repeat::Product)
};
const FADD: Operator = row("fadd", Binary::FAdd, Identity::Real(-0.0), Repeat::Product);

#[rustfmt::skip]
static OPERATORS: [Operator; 17] = {
    use {Binary::*, Identity::*, Repeat::*};
    [
        ADD,
        Operator { name: "sub", apply: Sub, ..ADD },
        row("and", And, AllOnes, Once),
        row("or", Or, Zero, Once),
        Operator { inverse: Some(Xor), ..row("xor", Xor, Zero, Parity) },
        Operator { aliases: &["smin"], ..extremum("min", "llvm.smin", SignedMax) },
        Operator { aliases: &["smax"], ..extremum("max", "llvm.smax", SignedMin) },
        extremum("umin", "llvm.umin", AllOnes),
        extremum("umax", "llvm.umax", Zero),
        Operator {
            aliases: &["sub.clamp.u32"],
            apply: Intrinsic("llvm.usub.sat"),
            ..row("usub_sat", Intrinsic("llvm.uadd.sat"), Zero, SaturatingProduct)
        },
        Operator { aliases: &["swap"], identity: None, ..row("xchg", Second, Zero, Once) },
        Operator { aliases: &["add.flt"], ..FADD },
        Operator { name: "fsub", negates: true, ..FADD },
        Operator { aliases: &["min.flt"], ..extremum("fmin", "llvm.minnum", Real(f64::NAN)) },
        Operator { aliases: &["max.flt"], ..extremum("fmax", "llvm.maxnum", Real(f64::NAN)) },
        extremum("fminimum", "llvm.minimum", Real(f64::INFINITY)),
        extremum("fmaximum", "llvm.maximum", Real(f64::NEG_INFINITY)),
    ]
};

/// Wrapping counters, and what they do with 1 when their limit is the largest value.
const COUNTERS: [(&str, &str); 4] = [
    ("uinc_wrap", "add"),
    ("inc", "add"),
    ("udec_wrap", "sub"),
    ("dec", "sub"),
];

impl Operator {
    pub fn named(name: &str) -> Option<&'static Self> {
        OPERATORS
            .iter()
            .find(|row| row.name == name || row.aliases.contains(&name))
    }

    /// The operator that the wrapping counter `name` is, if it never wraps early.
    pub fn counted_by(name: &str) -> Option<&'static Self> {
        Self::named(COUNTERS.iter().find(|(counter, _)| *counter == name)?.1)
    }

    /// The first operator that changes memory by `apply`.
    pub fn applying(apply: Binary) -> Option<&'static Self> {
        OPERATORS.iter().find(|row| row.apply == apply)
    }

    pub fn is_float(&self) -> bool {
        matches!(self.identity, Some(Identity::Real(_)))
    }

    /// Whether regrouping changes the result.
    pub fn rounds(&self) -> bool {
        self.combine == Binary::FAdd
    }

    /// Whether two such atomics may trade places, rounding aside.
    pub fn commutes(&self) -> bool {
        self.combine != Binary::Second
    }

    pub fn accepts(&self, number: Number) -> bool {
        number.is_supported() && (!self.commutes() || self.is_float() == number.float().is_some())
    }

    /// The type that operands of type `number` are combined in.
    pub fn working(&self, number: Number) -> Number {
        if self.commutes() {
            number.widened()
        } else {
            number
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evaluate(function: Binary, a: u8, b: u8) -> u8 {
        match function {
            Binary::Add => a.wrapping_add(b),
            Binary::Sub => a.wrapping_sub(b),
            Binary::And => a & b,
            Binary::Or => a | b,
            Binary::Xor => a ^ b,
            Binary::Second => b,
            Binary::Intrinsic("llvm.smin") => (a as i8).min(b as i8) as u8,
            Binary::Intrinsic("llvm.smax") => (a as i8).max(b as i8) as u8,
            Binary::Intrinsic("llvm.umin") => a.min(b),
            Binary::Intrinsic("llvm.umax") => a.max(b),
            Binary::Intrinsic("llvm.uadd.sat") => a.saturating_add(b),
            Binary::Intrinsic("llvm.usub.sat") => a.saturating_sub(b),
            other => panic!("{other:?} is not for integers"),
        }
    }

    const EDGES: [u8; 7] = [0, 1, 3, 127, 128, 200, 255];

    fn integer_cases() -> impl Iterator<Item = (&'static Operator, u8, u8)> {
        let pairs = |row| {
            EDGES
                .into_iter()
                .flat_map(move |a| EDGES.map(|b| (row, a, b)))
        };
        OPERATORS
            .iter()
            .filter(|row| !row.is_float())
            .flat_map(pairs)
    }

    #[test]
    fn applying_a_combination_is_applying_its_parts() {
        for (row, a, b) in integer_cases() {
            for old in EDGES {
                let serial = evaluate(row.apply, evaluate(row.apply, old, a), b);
                assert_eq!(
                    evaluate(row.apply, old, evaluate(row.combine, a, b)),
                    serial,
                    "{}",
                    row.name
                );
            }
        }
    }

    #[test]
    fn identities_change_nothing_and_inverses_undo() {
        for (row, a, b) in integer_cases() {
            if let Some(identity) = row.identity {
                assert_eq!(
                    evaluate(row.apply, a, identity.bits(8) as u8),
                    a,
                    "{}",
                    row.name
                );
            }
            if let Some(inverse) = row.inverse {
                assert_eq!(
                    evaluate(inverse, evaluate(row.combine, a, b), b),
                    a,
                    "{}",
                    row.name
                );
            }
        }
    }

    #[test]
    fn repeating_is_combining_copies() {
        for (row, value, count) in integer_cases().filter(|&(_, _, count)| count > 0) {
            let serial = (1..count).fold(value, |sum, _| evaluate(row.combine, sum, value));
            let direct = match row.repeat {
                Repeat::Product => value.wrapping_mul(count),
                Repeat::SaturatingProduct => value.saturating_mul(count),
                Repeat::Parity => value * (count & 1),
                Repeat::Once => value,
            };
            assert_eq!(direct, serial, "{}", row.name);
        }
    }

    #[test]
    fn headroom_is_where_overflow_starts() {
        let single = Float::Single.headroom().unwrap() as f32;
        assert!((f32::MAX + single.next_down()).is_finite() && (f32::MAX + single).is_infinite());
        let double = Float::Double.headroom().unwrap();
        assert!((f64::MAX + double.next_down()).is_finite() && (f64::MAX + double).is_infinite());
    }

    #[test]
    fn a_short_float_overflows_half_way_past_its_largest_value() {
        assert_eq!(Float::Half.overflow(), (65504.0 + 65536.0) / 2.0);
        assert_eq!((Float::Brain.overflow() as f32).to_bits(), 0x7f7f_8000);
    }

    #[test]
    fn intrinsics_and_counters_find_their_rows() {
        assert_eq!(Operator::named("smax").unwrap().name, "max");
        assert_eq!(Operator::counted_by("udec_wrap").unwrap().name, "sub");
        assert_eq!(Operator::named("nand"), None);
    }
}
