//! Operations that build a dword from narrow pieces, or take one apart.

use super::Implied::Destination;
use super::{Name, Op};
use crate::number::Ty;

fn halves(low: u64, high: u64) -> i128 {
    (high << 16 & 0xffff_0000 | low & 0xffff).into()
}

/// Adds a `term` of each pair of narrow elements of two dwords to a third source.
fn accumulate(n: &Name, total: Ty, term: fn(f64, f64) -> f64) -> Op {
    let ty = n.source;
    let sum = move |a: u64, b: u64| -> f64 {
        let shifts = (0..32).step_by(ty.bits as usize);
        shifts
            .map(|at| term(ty.value(a >> at), ty.value(b >> at)))
            .sum()
    };
    let op = if total.is_float() {
        n.real(move |[a, b, c]| sum(a as u64, b as u64) + c)
    } else {
        n.int(move |[a, b, c]| sum(a as u64, b as u64) as i128 + c)
    };
    op.sources(Ty::U32).source(2, total).result(total)
}

/// A byte of `v_perm_b32`'s result.
fn select_byte(bytes: i128, selector: i128) -> i128 {
    match selector {
        0..8 => bytes >> (8 * selector) & 255,
        8..12 => 255 * (bytes >> (16 * (selector - 8) + 15) & 1),
        12 => 0,
        _ => 255,
    }
}

fn toward_zero(ty: Ty, x: f64) -> u64 {
    let nearest = ty.encode(x);
    nearest - u64::from(ty.value(nearest).abs() > x.abs())
}

pub fn find(n: &Name) -> Option<Op> {
    let (to, from) = (n.result, n.source);
    let pair = |f: fn(Ty, f64) -> u64| {
        let convert = move |raw: i128| f(to, from.value(raw as u64));
        n.int(move |[a, b]| halves(convert(a), convert(b)))
            .result(Ty::U32)
    };
    let pick = |low: u32, high: u32| {
        n.int(move |[a, b]| halves(a as u64 >> low, b as u64 >> high))
            .sources(Ty::U32)
    };
    Some(match n.stem.as_str() {
        "pack" => n.int(|[a, b]| halves(a as u64, b as u64)),
        "pack_ll" => pick(0, 0),
        "pack_lh" => pick(0, 16),
        "pack_hl" => pick(16, 0),
        "pack_hh" => pick(16, 16),
        "cvt_pk" if to.bits == 16 => pair(Ty::encode),
        "cvt_pkrtz" | "cvt_pk_rtz" => pair(toward_zero),
        "sat_pk" => {
            let byte = move |a: i128| i128::from(to.saturate(from.integer(a as u64)));
            n.int(move |[a]| byte(a >> 16) << 8 | byte(a))
                .sources(Ty::U32)
                .result(Ty::U32)
        }
        "ashr_pk" => {
            let byte = move |a: i128, by: i128| i128::from(to.saturate(a >> (by & 31)));
            n.int(move |[a, b, c]| byte(b, c) << 8 | byte(a, c))
                .result(Ty::I16)
        }
        "perm" => n.int(|[a, b, c]| {
            [0, 8, 16, 24]
                .iter()
                .map(|at| select_byte(a << 32 | b, c >> at & 255) << at)
                .sum()
        }),
        "sad" => accumulate(n, Ty::U32, |a, b| (a - b).abs()),
        "dot2" | "dot4" | "dot8" => accumulate(n, to, |a, b| a * b),
        "dot2c" | "dot2acc" | "dot4c" | "dot8c" => {
            accumulate(n, to, |a, b| a * b).implies(Destination)
        }
        _ => return None,
    })
}
