//! Float operations and conversions.
//!
//! Reciprocals, roots and transcendentals are rounded from the host's `f64` results, where hardware
//! may be a unit in the last place off. A signalling NaN acts as a quiet one.

use std::f64::consts::TAU;

use super::Implied::Destination;
use super::{Flag, Name, Op};
use crate::number::{Ty, exponent, scale};

pub fn find(name: &Name) -> Option<Op> {
    arithmetic(name)
        .or_else(|| extremes(name))
        .or_else(|| function(name))
}

fn arithmetic(n: &Name) -> Option<Op> {
    let ty = n.result;
    let fused = move |[a, b, c]: [f64; 3]| match ty {
        Ty::F32 => (a as f32).mul_add(b as f32, c as f32).into(),
        _ => a.mul_add(b, c),
    };
    // `mad` rounds twice, and knows no subnormals.
    let round = move |x| ty.value(ty.flush(ty.encode(x)));
    let unfused = move |[a, b, c]: [f64; 3]| round(round(round(a) * round(b)) + round(c));
    Some(match n.stem.as_str() {
        "add" => n.real(|[a, b]| a + b),
        "sub" => n.real(|[a, b]| a - b),
        "mul" => n.real(|[a, b]| a * b),
        "mul_legacy" | "mul_dx9_zero" => {
            n.real(|[a, b]| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
        }
        "fma" | "fmaak" | "fmamk" => n.real(fused),
        "fma_legacy" if ty.bits == 16 => n.real(fused),
        "fmac" => n.real(fused).implies(Destination),
        "mad" | "madak" | "madmk" => n.real(unfused),
        "mad_legacy" if ty.bits == 16 => n.real(unfused),
        "mac" => n.real(unfused).implies(Destination),
        // These three only occur together, in the sequence for a correctly rounded quotient. Its
        // last step has both of the original operands, so it divides, and nothing needs scaling.
        "div_scale" => n.real(|[a, _, _]| a).flags(Flag::Overflow),
        "div_fmas" => n.real(fused),
        "div_fixup" | "div_fixup_legacy" => n.real(|[_, divisor, dividend]| dividend / divisor),
        "ldexp" => {
            let power = if ty.bits == 16 { Ty::I16 } else { Ty::I32 };
            n.real(|[a, b]| scale(a, b as i32)).source(1, power)
        }
        _ => return None,
    })
}

fn quiet(nan: f64) -> f64 {
    f64::from_bits(nan.to_bits() | 1 << 51)
}

/// The lesser of two numbers, with -0 below +0. A NaN is missing data.
fn min(a: f64, b: f64) -> f64 {
    match (a.is_nan(), b.is_nan()) {
        (true, true) => quiet(a),
        (true, false) => b,
        (false, true) => a,
        (false, false) => std::cmp::min_by(a, b, f64::total_cmp),
    }
}

fn max(a: f64, b: f64) -> f64 {
    -min(-a, -b)
}

/// As `min`, but a NaN spreads.
fn minimum(a: f64, b: f64) -> f64 {
    [a, b]
        .into_iter()
        .find(|x| x.is_nan())
        .map_or(min(a, b), quiet)
}

fn maximum(a: f64, b: f64) -> f64 {
    -minimum(-a, -b)
}

fn extremes(n: &Name) -> Option<Op> {
    let once = |f: fn(f64, f64) -> f64| n.real(move |[a, b]| f(a, b));
    let twice =
        |f: fn(f64, f64) -> f64, g: fn(f64, f64) -> f64| n.real(move |[a, b, c]| g(f(a, b), c));
    Some(match n.stem.as_str() {
        "min" => once(min),
        "max" => once(max),
        "minimum" => once(minimum),
        "maximum" => once(maximum),
        "min_legacy" => once(|a, b| if a < b { a } else { b }),
        "max_legacy" => once(|a, b| if a >= b { a } else { b }),
        "min3" => twice(min, min),
        "max3" => twice(max, max),
        "minmax" => twice(min, max),
        "maxmin" => twice(max, min),
        "minimum3" => twice(minimum, minimum),
        "maximum3" => twice(maximum, maximum),
        "minimummaximum" => twice(minimum, maximum),
        "maximumminimum" => twice(maximum, minimum),
        "med3" => n.real(|[a, b, c]| {
            let any_nan = a.is_nan() || b.is_nan() || c.is_nan();
            if any_nan {
                min(min(a, b), c)
            } else {
                max(min(a, b), min(max(a, b), c))
            }
        }),
        _ => return None,
    })
}

fn function(n: &Name) -> Option<Op> {
    let ty = n.source;
    let unary = |f: fn(f64) -> f64| n.real(move |[a]| f(a));
    Some(match n.stem.as_str() {
        "cvt" => unary(|a| a),
        "cvt_flr" | "cvt_floor" | "floor" => unary(f64::floor),
        "cvt_rpi" | "cvt_nearest" => unary(|a| (a + 0.5).floor()),
        "cvt_ubyte0" | "cvt_ubyte1" | "cvt_ubyte2" | "cvt_ubyte3" => {
            let shift = 8 * (n.stem.as_bytes()[9] - b'0');
            n.real(move |[a]| (a as u32 >> shift & 255).into())
                .sources(Ty::U32)
        }
        "cvt_hi" => n.real(move |[a]| ty.value(a as u64 >> 16)).sources(Ty::U32),
        "ceil" => unary(f64::ceil),
        "trunc" => unary(f64::trunc),
        "rndne" => unary(f64::round_ties_even),
        "fract" => {
            let below_one = ty.value(ty.encode(1.0) - 1);
            n.real(move |[a]| minimum(a - a.floor(), below_one))
        }
        "frexp_mant" => unary(|a| scale(a, -exponent(a))),
        "frexp_exp" => unary(|a| exponent(a).into()),
        "rcp" | "rcp_iflag" => unary(f64::recip),
        "rsq" => unary(|a| a.sqrt().recip()),
        "sqrt" => unary(f64::sqrt),
        "exp" => unary(f64::exp2),
        "log" => unary(f64::log2),
        // Angles are in turns.
        "sin" => unary(|a| (a.fract() * TAU).sin()),
        "cos" => unary(|a| (a.fract() * TAU).cos()),
        _ => return None,
    })
}
