//! The rules that keep a single atomic from any rewrite.

use super::Privacy;
use crate::operator::{Float, Number, Operator};
use crate::options::{Fp, Options, Volatile};
use crate::remark::Reason;
use crate::target::Target;

#[derive(Clone, Copy, Debug)]
pub struct Traits {
    pub operator: &'static Operator,
    pub volatile: bool,
    pub strictfp: bool,
    pub privacy: Privacy,
    pub adds_lane_number: bool,
    pub feeds_whole_wave: bool,
    /// Its value is the operator's identity.
    pub only_reads: bool,
}

/// Whether a compare-and-swap loop may become an atomic, which regroups nothing. The back end
/// cannot lower `usub_sat` everywhere, nor the extrema of doubles before gfx8.
pub fn admits_cas_loop(
    operator: &Operator,
    number: Number,
    strictfp: bool,
    target: Target,
) -> bool {
    let is_double_extremum = number == Number::Float(Float::Double) && !operator.rounds();
    !(operator.is_float() && strictfp)
        && operator.name != "usub_sat"
        && (target.has_dpp() || !is_double_extremum)
}

pub fn admit(traits: &Traits, target: Target, options: &Options) -> Result<(), Reason> {
    let untestable = traits.privacy == Privacy::Unknown && !target.has_aperture_registers;
    let rules = [
        (
            traits.operator.is_float() && traits.strictfp,
            Reason::StrictFp,
        ),
        (
            traits.volatile && options.volatile == Volatile::Keep,
            Reason::Volatile,
        ),
        (
            traits.operator.rounds() && options.fp == Fp::Exact,
            Reason::ExactFp,
        ),
        (
            traits.privacy == Privacy::Private || untestable,
            Reason::Private,
        ),
        (traits.adds_lane_number, Reason::AddTid),
        (traits.feeds_whole_wave, Reason::FeedsWholeWave),
        (traits.only_reads, Reason::OnlyReads),
    ];
    rules
        .into_iter()
        .find(|&(broken, _)| broken)
        .map_or(Ok(()), |(_, reason)| Err(reason))
}
