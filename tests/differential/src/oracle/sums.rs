//! Tells whether a cell's float sums come out the same however they are grouped.

use super::Cell;
use crate::program::{Format, Op};

/// True if no sum of the cell's values rounds, and every order overflows alike.
pub fn are_exact(cell: &Cell) -> bool {
    let Some(format) = cell.ty.format() else {
        return true;
    };
    if !cell.events.iter().any(|event| event.op.is_float_sum()) {
        return true;
    }
    (0..cell.ty.elements()).all(|index| {
        let number = |bits| format.decode(cell.ty.extract(bits, index));
        let signed = |op, bits| number(bits) * if op == Op::FSub { -1.0 } else { 1.0 };
        let operands = cell.events.iter().filter(|event| event.op != Op::Load);
        let terms: Vec<_> = operands.map(|e| signed(e.op, e.operand)).collect();
        terms_are_exact(format, number(cell.first), &terms)
    })
}

fn terms_are_exact(format: Format, first: f64, terms: &[f64]) -> bool {
    let counts = |term: &f64| term.is_finite() && *term != 0.0;
    let values = || terms.iter().copied().chain([first]).filter(counts);
    let unit = values().map(lowest_bit).fold(f64::INFINITY, f64::min);
    // Every partial sum lies between the sum of the negative values and that of the positive.
    let units = |sign: f64| values().map(|v| (sign * v / unit).max(0.0)).sum::<f64>();
    let reach = units(1.0).max(units(-1.0));
    let overflows = reach * unit >= 2.0 * format.huge();
    let one_sign = terms.iter().all(|&t| t >= 0.0) || terms.iter().all(|&t| t <= 0.0);
    reach < 2f64.powi(format.precision() as i32) && (!overflows || one_sign)
}

/// The largest power of two that divides a normal number.
fn lowest_bit(value: f64) -> f64 {
    let fraction = value.to_bits() | 1 << 52;
    let leading = f64::from_bits(value.to_bits() & 0x7ff << 52);
    leading / 2f64.powi(52 - fraction.trailing_zeros() as i32)
}
