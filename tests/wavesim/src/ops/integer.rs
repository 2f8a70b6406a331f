//! Integer and bit operations.

use super::Flag::{ChoseFirst, NonZero, Overflow};
use super::Implied::{Condition, Destination, Lane};
use super::{Name, Op};
use crate::number::{Ty, ones};

pub fn find(name: &Name) -> Option<Op> {
    arithmetic(name)
        .or_else(|| logic(name))
        .or_else(|| shift(name))
        .or_else(|| counting(name))
}

fn arithmetic(n: &Name) -> Option<Op> {
    let high = if n.source.bits == 64 { 64 } else { 32 };
    Some(match n.stem.as_str() {
        "mov" | "sext" | "cvt" | "accvgpr_read" | "accvgpr_write" | "accvgpr_mov" => n.int(|[a]| a),
        "cndmask" => n
            .int(|[a, b, c]| if c == 0 { a } else { b })
            .implies(Condition),
        "cselect" => n
            .int(|[a, b, c]| if c == 0 { b } else { a })
            .implies(Condition),
        "add" if n.result.bits == 64 => n.int(|[a, b]| a + b),
        "sub" if n.result.bits == 64 => n.int(|[a, b]| a - b),
        "add" => n.int(|[a, b]| a + b).flags(Overflow),
        "sub" => n.int(|[a, b]| a - b).flags(Overflow),
        "addc" | "add_ci" => n
            .int(|[a, b, c]| a + b + c)
            .implies(Condition)
            .flags(Overflow),
        "subb" | "sub_ci" => n
            .int(|[a, b, c]| a - b - c)
            .implies(Condition)
            .flags(Overflow),
        "add3" => n.int(|[a, b, c]| a + b + c),
        "xad" => n.int(|[a, b, c]| (a ^ b) + c),
        "mul" | "mul_lo" => n.int(|[a, b]| a.wrapping_mul(b)),
        "mul_hi" => n.int(move |[a, b]| a.wrapping_mul(b) >> high),
        "mad" | "mad_legacy" => n
            .int(|[a, b, c]| a.wrapping_mul(b) + c)
            .source(2, n.result)
            .flags(Overflow),
        "abs" => n.int(|[a]| a.abs()).flags(NonZero),
        "absdiff" => n
            .int(|[a, b]| i128::from((a - b) as i32).abs())
            .flags(NonZero),
        "sad" if n.source.bits == 32 => n.int(|[a, b, c]| (a - b).abs() + c),
        "min" => n.int(|[a, b]| a.min(b)).flags(ChoseFirst),
        "max" => n.int(|[a, b]| a.max(b)).flags(ChoseFirst),
        "min3" => n.int(|[a, b, c]| a.min(b).min(c)),
        "max3" => n.int(|[a, b, c]| a.max(b).max(c)),
        "minmax" => n.int(|[a, b, c]| a.min(b).max(c)),
        "maxmin" => n.int(|[a, b, c]| a.max(b).min(c)),
        "med3" => n.int(|[a, b, c]| c.clamp(a.min(b), a.max(b))),
        _ => return None,
    })
}

fn logic(n: &Name) -> Option<Op> {
    let op = match n.stem.as_str() {
        "not" => n.int(|[a]| !a),
        "and" => n.int(|[a, b]| a & b),
        "or" => n.int(|[a, b]| a | b),
        "xor" => n.int(|[a, b]| a ^ b),
        "nand" => n.int(|[a, b]| !(a & b)),
        "nor" => n.int(|[a, b]| !(a | b)),
        "xnor" => n.int(|[a, b]| !(a ^ b)),
        "andn1" | "and_not0" => n.int(|[a, b]| !a & b),
        "andn2" | "and_not1" => n.int(|[a, b]| a & !b),
        "orn1" | "or_not0" => n.int(|[a, b]| !a | b),
        "orn2" | "or_not1" => n.int(|[a, b]| a | !b),
        "or3" => n.int(|[a, b, c]| a | b | c),
        "xor3" => n.int(|[a, b, c]| a ^ b ^ c),
        "and_or" => n.int(|[a, b, c]| a & b | c),
        "bfi" => n.int(|[a, b, c]| a & b | !a & c),
        "wqm" => n.int(|[a]| quads(a).fold(0, |mask, quad| mask | 15 << (4 * quad))),
        "quadmask" => n.int(|[a]| quads(a).fold(0, |mask, quad| mask | 1 << quad)),
        _ => return None,
    };
    Some(op.flags(NonZero))
}

/// The groups of four bits that have a bit set.
fn quads(mask: i128) -> impl Iterator<Item = u32> {
    (0..16).filter(move |quad| mask >> (4 * quad) & 15 != 0)
}

fn shift(n: &Name) -> Option<Op> {
    let ty = n.source;
    let by = move |amount: i128| amount as u32 & (ty.bits - 1);
    let field = move |a: i128, offset: i128, width: u32| match width.min(ty.bits) {
        0 => 0,
        width => Ty::new(ty.kind, width).integer((a >> by(offset)) as u64),
    };
    Some(match n.stem.as_str() {
        "lshl" => n.int(move |[a, b]| a << by(b)).flags(NonZero),
        "lshr" | "ashr" => n.int(move |[a, b]| a >> by(b)).flags(NonZero),
        "lshl_or" => n.int(move |[a, b, c]| a << by(b) | c),
        "lshl_add" if ty.bits == 64 => n.int(|[a, b, c]| (a << (b & 7)) + c),
        "lshl_add" => n.int(move |[a, b, c]| (a << by(b)) + c),
        "add_lshl" => n.int(move |[a, b, c]| (a + b) << by(c)),
        "lshl1_add" | "lshl2_add" | "lshl3_add" | "lshl4_add" => {
            let amount = n.stem.as_bytes()[4] - b'0';
            n.int(move |[a, b]| (a << amount) + b).flags(Overflow)
        }
        "alignbit" => n.int(|[a, b, c]| (a << 32 | b) >> (c & 31)),
        "alignbyte" => n.int(|[a, b, c]| (a << 32 | b) >> (8 * (c & 3))),
        "bfe" => n.int(move |[a, b, c]| field(a, b, by(c))),
        // The scalar unit's form, with the offset and the width in one source.
        "bfe_packed" => n
            .int(move |[a, b]| field(a, b, (b >> 16) as u32 & 127))
            .flags(NonZero),
        "bfm" => n.int(move |[a, b]| ((1 << by(a)) - 1) << by(b)),
        "bitset0" => n
            .int(move |[a, old]| old & !(1 << by(a)))
            .implies(Destination),
        "bitset1" => n.int(move |[a, old]| old | 1 << by(a)).implies(Destination),
        "brev" | "bfrev" => n.int(move |[a]| ((a as u64).reverse_bits() >> (64 - ty.bits)).into()),
        "bitreplicate" => n.int(|[a]| (0..32).map(|bit| (3 * (a >> bit & 1)) << (2 * bit)).sum()),
        _ => return None,
    })
}

fn counting(n: &Name) -> Option<Op> {
    let bits = n.source.bits;
    let count = move |a: i128| i128::from((a as u64 & ones(bits)).count_ones());
    let lowest = move |a: i128| {
        if count(a) == 0 {
            -1
        } else {
            a.trailing_zeros().into()
        }
    };
    let highest = move |a: i128| {
        if a == 0 {
            -1
        } else {
            (a.leading_zeros() + bits - 128).into()
        }
    };
    Some(match n.stem.as_str() {
        "bcnt" => n.int(move |[a, b]| count(a) + b),
        "bcnt0" => n.int(move |[a]| count(!a)).flags(NonZero),
        "bcnt1" => n.int(move |[a]| count(a)).flags(NonZero),
        "ff0" => n.int(move |[a]| lowest(!a)),
        "ff1" | "ffbl" | "ctz" => n.int(move |[a]| lowest(a)),
        // A signed source counts the copies of its sign bit.
        "flbit" | "ffbh" | "clz" | "cls" => n.int(move |[a]| highest(a.max(!a))),
        "mbcnt_lo" => n
            .int(move |[a, b, lane]| count(a & below(lane)) + b)
            .implies(Lane),
        "mbcnt_hi" => n
            .int(move |[a, b, lane]| count(a & below(lane) >> 32) + b)
            .implies(Lane),
        _ => return None,
    })
}

fn below(lane: i128) -> i128 {
    ones(lane as u32 & 63).into()
}
