//! The rules that keep a single atomic from any rewrite.

use super::Privacy;
use crate::operator::Operator;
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

/// The rule that also binds a compare-and-swap loop, whose replacement regroups nothing.
pub fn admit_float(operator: &Operator, strictfp: bool) -> Result<(), Reason> {
    if operator.is_float() && strictfp {
        Err(Reason::StrictFp)
    } else {
        Ok(())
    }
}

pub fn admit(traits: &Traits, target: Target, options: &Options) -> Result<(), Reason> {
    admit_float(traits.operator, traits.strictfp)?;
    let untestable = traits.privacy == Privacy::Unknown && !target.has_aperture_registers;
    let rules = [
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
