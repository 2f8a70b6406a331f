//! Comparisons. A predicate is the set of outcomes for which it holds.

use std::cmp::Ordering;

use super::{Flag, Name, Op};
use crate::number::{Ty, ones};

const LESS: u8 = 1;
const EQUAL: u8 = 2;
const GREATER: u8 = 4;
const UNORDERED: u8 = 8;

fn predicate(name: &str) -> Option<u8> {
    Some(match name {
        "f" => 0,
        "lt" => LESS,
        "eq" => EQUAL,
        "le" => LESS | EQUAL,
        "gt" => GREATER,
        "lg" | "ne" => LESS | GREATER,
        "ge" => GREATER | EQUAL,
        "o" => !UNORDERED,
        "u" => UNORDERED,
        "t" | "tru" => !0,
        _ => !predicate(name.strip_prefix('n')?)?,
    })
}

fn holds(predicate: u8, ordering: Option<Ordering>) -> bool {
    predicate & ordering.map_or(UNORDERED, |ordering| 1 << (ordering as i8 + 1)) != 0
}

/// The bit of `v_cmp_class`'s mask that stands for a float.
fn class(ty: Ty, raw: u64) -> u32 {
    let magnitude = raw & ones(ty.bits - 1);
    if magnitude > ty.infinity() {
        return (raw >> (ty.fraction_bits() - 1) & 1) as u32;
    }
    // Zero, subnormal, normal, infinite.
    let bounds = [1, 1 << ty.fraction_bits(), ty.infinity()];
    let size = bounds.iter().filter(|&&bound| magnitude >= bound).count() as u32;
    if raw & ty.top_bit() == 0 {
        6 + size
    } else {
        5 - size
    }
}

pub fn find(n: &Name) -> Option<Op> {
    let ty = n.source;
    let bit = move |a: i128, b: i128| a >> (b as u32 & (ty.bits - 1)) & 1;
    let op = match n.stem.as_str() {
        "bitcmp0" => n.int(move |[a, b]| 1 - bit(a, b)),
        "bitcmp1" => n.int(move |[a, b]| bit(a, b)),
        "cmp_class" => n
            .int(move |[a, b]| b >> class(ty, a as u64) & 1)
            .source(1, Ty::U32),
        stem => {
            let test = predicate(stem.strip_prefix("cmp_")?)?;
            if ty.is_float() {
                n.real(move |[a, b]| holds(test, a.partial_cmp(&b)).into())
            } else {
                n.int(move |[a, b]| holds(test, Some(a.cmp(&b))).into())
            }
        }
    };
    Some(op.result(Ty::U32).flags(Flag::Result))
}
