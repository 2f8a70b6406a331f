//! What an atomic makes of the old value and its one or two data operands.

use super::{Name, Op};
use crate::number::{Kind, Ty};

/// The operation behind the part of a mnemonic after `atomic_` or `ds_`. `width` is that of the
/// data, for the older names that carry no type.
pub fn atomic(text: &str, width: u32) -> Option<Op> {
    let mut name = Name::parse(text);
    let mut kind = Kind::Unsigned;
    let mut words = Vec::new();
    for word in name.stem.split('_') {
        match word {
            "rtn" | "x2" | "uint" => {}
            "int" => kind = Kind::Signed,
            "flt" => kind = Kind::Float,
            "umin" | "umax" => words.push(&word[1..]),
            "smin" | "smax" | "fmin" | "fmax" | "fcmpswap" => {
                kind = if word.starts_with('s') {
                    Kind::Signed
                } else {
                    Kind::Float
                };
                words.push(&word[1..]);
            }
            _ => words.push(word),
        }
    }
    name.stem = words.join("_");
    if !name.typed {
        name = Name {
            result: Ty::new(kind, width),
            source: Ty::new(kind, width),
            ..name
        };
        name.typed = true;
    }
    find(&name)
}

fn find(n: &Name) -> Option<Op> {
    let ty = n.source;
    let equal = move |a: i128, b: i128| {
        if ty.is_float() {
            ty.value(a as u64) == ty.value(b as u64)
        } else {
            a == b
        }
    };
    Some(match n.stem.as_str() {
        "add" | "sub" | "min" | "max" | "and" | "or" | "xor" => return Op::find(n),
        "rsub" => n.int(|[old, x]| x - old),
        "swap" | "wrxchg" | "storexchg" => n.int(|[_, x]| x),
        "inc" => n.int(|[old, limit]| if old >= limit { 0 } else { old + 1 }),
        "dec" => n.int(|[old, limit]| {
            if old == 0 || old > limit {
                limit
            } else {
                old - 1
            }
        }),
        "csub" | "sub_clamp" => n.int(|[old, x]| (old - x).max(0)),
        "cond_sub" => n.int(|[old, x]| if old >= x { old - x } else { old }),
        "mskor" => n.int(|[old, mask, x]| old & !mask | x),
        "cmpswap" | "cmpstore" => {
            n.int(move |[old, x, seen]| if equal(old, seen) { x } else { old })
        }
        "cmpst" => n.int(move |[old, seen, x]| if equal(old, seen) { x } else { old }),
        "pk_add" if ty.bits == 16 => {
            let half = move |a: u64, b: u64| i128::from(ty.encode(ty.value(a) + ty.value(b)));
            let both = move |a: u64, b: u64| half(a >> 16, b >> 16) << 16 | half(a, b);
            n.int(move |[old, x]| both(old as u64, x as u64))
                .sources(Ty::U32)
                .result(Ty::U32)
        }
        _ => return None,
    })
}
