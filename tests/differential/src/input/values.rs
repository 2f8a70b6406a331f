//! Operands and first contents for an arena, chosen so that a wrong lane changes the outcome.

use crate::dice::Dice;
use crate::oracle::Regrouping;
use crate::program::{Format, Op, Program, Site, Type, Value};

/// The values that one input gives to one arena.
pub struct Flavour {
    ty: Type,
    operands: Style,
    cells: Style,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Small numbers. The sums of such floats are exact in any order.
    Small,
    /// Any integer, or a float whose sums round.
    Any,
    /// Zero and the extremes; for floats, a few infinities and NaNs among small numbers.
    Edges,
    /// Integers with one bit set.
    OneBit,
    /// Integers with one bit clear.
    OneHole,
    /// Integers from the top of the range, whose upper halves are equal.
    High,
    /// Zeros of either sign, this percentage of them negative.
    Zeros(u32),
    /// Zeros, and floats of this sign that overflow when two are added.
    Huge(f64),
}

impl Flavour {
    pub fn choose(program: &Program, arena: usize, sums: Regrouping, dice: &mut Dice) -> Flavour {
        use Style::*;
        let (ty, op) = (program.arenas[arena].ty, program.arenas[arena].op);
        let (operands, cells) = if ty.is_float() {
            let only_inputs = !program.any_site(|site| !loads_operand(site) || site.op != op);
            let sign = dice.pick(&[1.0, -1.0]);
            let against = if op == Op::FSub { sign } else { -sign };
            match dice.below(10) {
                0 | 1 => (Edges, dice.pick(&[Small, Edges])),
                2 => (dice.pick(&[Small, Zeros(50)]), Edges),
                3 => (Zeros(dice.pick(&[0, 50, 97, 100])), Zeros(75)),
                4 | 5 if sums == Regrouping::None || !program.any_site(sums_floats) => (Any, Any),
                6 | 7 if sums != Regrouping::Any && only_inputs && program.arenas.len() == 1 => {
                    (Huge(sign), Huge(against))
                }
                _ => (Small, Small),
            }
        } else {
            let suited = match op {
                Op::And => (OneHole, High),
                Op::Or => (OneBit, Small),
                Op::USubSat | Op::USubCond => (Small, Any),
                Op::UIncWrap | Op::UDecWrap | Op::Claim => (Small, Small),
                _ => (Any, Any),
            };
            let any = [Small, Any, Edges, High];
            let other = (dice.pick(&any), dice.pick(&any));
            dice.pick(&[suited, other])
        };
        Flavour {
            ty,
            operands,
            cells,
        }
    }

    pub fn operand(&self, dice: &mut Dice) -> u64 {
        self.draw(self.operands, 4, dice)
    }

    pub fn cell(&self, dice: &mut Dice) -> u64 {
        self.draw(self.cells, 60, dice)
    }

    /// `rare` is the percentage of floats that are special: one such operand swamps all others.
    fn draw(&self, style: Style, rare: u32, dice: &mut Dice) -> u64 {
        match self.ty.format() {
            Some(format) => self.ty.build(|_| float(format, style, rare, dice)),
            None => integer(self.ty, style, dice) & self.ty.ones(),
        }
    }
}

fn sums_floats(site: &Site) -> bool {
    site.op.is_float_sum()
}

fn loads_operand(site: &Site) -> bool {
    matches!(site.value, Value::Input(..))
}

fn integer(ty: Type, style: Style, dice: &mut Dice) -> u64 {
    let (top, half) = (1 << (ty.bits() - 1), 1 << (ty.bits() / 2));
    match style {
        Style::Small => {
            let limit = dice.pick(&[3, 20, 100]);
            dice.below(limit).into()
        }
        Style::Edges => dice.pick(&[0, 1, !0, !1, top, top - 1, top + 1, half, half - 1]),
        Style::OneBit => 1 << dice.below(ty.bits()),
        Style::OneHole => !(1 << dice.below(ty.bits())),
        Style::High if dice.chance(50) => !u64::from(dice.below(40)),
        Style::High => !(dice.bits() % half),
        _ => dice.bits(),
    }
}

fn float(format: Format, style: Style, rare: u32, dice: &mut Dice) -> u64 {
    // Twelve bits of the significand are kept for the carries of a long sum.
    let small = (format.precision().saturating_sub(12)).max(format.precision() / 5);
    let mut number = |bits: u32| {
        let whole = (dice.bits() % (2 << bits)) as f64 - (1u64 << bits) as f64;
        format.encode(whole / 2f64.powi(bits.saturating_sub(5) as i32))
    };
    let (exact, rounding) = (number(small), number(format.precision()));
    match style {
        Style::Any => rounding,
        Style::Zeros(negative) => u64::from(dice.chance(negative)) * format.sign(),
        Style::Huge(sign) if dice.chance(40 + rare) => format.encode(sign * format.huge()),
        Style::Huge(_) => 0,
        Style::Edges if dice.chance(rare) => {
            let (infinity, nan) = (format.encode(f64::INFINITY), format.quiet_nan());
            let magnitude = dice.pick(&[0, 0, infinity, nan, nan | 5]);
            magnitude | dice.pick(&[0, format.sign()])
        }
        _ => exact,
    }
}
