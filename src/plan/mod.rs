//! Chooses what to do with atomics, from plain facts about them. Nothing here knows LLVM.
//!
//! A plan is a small decision tree. Its tests run on the GPU and are the same for the whole wave;
//! its leaves combine lanes in some way, or do the original atomics.

mod cost;
mod legality;
mod many_addresses;
mod one_address;
mod situation;
#[cfg(test)]
mod tests;

pub use legality::{Traits, admit, admits_cas_loop};
pub use situation::*;

use crate::options::{Options, Strategy};
use crate::remark::{Reason, Rewrite};
use crate::target::{Dpp, Target};

/// How the values of a whole wave are combined, if they differ between lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    /// DPP in whole-wave mode, with the identity in inactive lanes.
    Dpp,
    /// DPP alone, when every lane is known to be active.
    FullWaveDpp,
    /// A scalar loop over the active lanes.
    Iterative,
    /// Each lane follows links to the active lanes before it.
    Linked,
}

/// A fixed partition of the wave: a tile is the lanes whose numbers differ only in the bits of
/// `span`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tiling {
    pub span: u32,
    /// Every lane is active, and tiles are consecutive lanes.
    pub full: bool,
    /// Values are reduced by DPP, which gives no results; otherwise they are scanned along links.
    pub butterfly: bool,
}

/// Which lanes act as one. All lanes of a group have the same address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    Wave(Scan),
    /// Follows [`Test::Tiled`].
    Tiles(Tiling),
    /// Consecutive active lanes with the same key. They may be cut where a DPP row ends.
    Runs {
        across_rows: bool,
    },
    /// All lanes with the same key, found by a ballot for each unknown bit.
    Match,
    /// The same for wide keys, by this many bits of a hash. Where two keys collide, the lanes of one
    /// act alone.
    Hash {
        bits: u32,
    },
}

/// Whose key each lane compares its own with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The lane before.
    Previous,
    /// Also the lane half a row away, which finds keys that are interleaved.
    OrOpposite,
    /// The first active lane, which always finds itself.
    First,
    /// That lane, and the one before.
    OrFirst,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Test {
    /// At least this many lanes are active.
    Lanes(u32),
    FullWave,
    /// No flat pointer names private memory.
    NotPrivate,
    /// All lanes have the same key.
    SameKey,
    /// All lanes of each tile have the same key.
    Tiled(Tiling),
    /// At least this many lanes seem to have the key of a lane that the probe compares them with.
    Repeats(Probe, u32),
}

impl Test {
    /// Which outcome to lay the code out for. The probes expect to find nothing.
    pub fn usually_passes(self) -> bool {
        !matches!(self, Self::Repeats(..))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Original,
    Combine(Grouping),
    If(Test, Box<Step>, Box<Step>),
    /// A tree whose leaves share one copy of the atomics, whose results are unused.
    Shared(Box<Step>),
    /// The same as an `If` between two groupings, for atomics whose results are unused. It starts on
    /// the first before the test has passed, and the two share one copy of the atomics.
    Hope {
        test: Test,
        grouping: Grouping,
        otherwise: Grouping,
    },
    /// Reduces the atomics of each pack together, and issues one instruction for it. That needs
    /// every lane if `full`, else as many as the largest pack has atomics, and finite totals.
    Pack {
        full: bool,
        otherwise: Box<Step>,
    },
}

impl Step {
    fn when(test: Test, then: Self, otherwise: Self) -> Self {
        Self::If(test, Box::new(then), Box::new(otherwise))
    }

    /// This step if `test` holds, else the original atomics.
    fn only_if(self, test: Test) -> Self {
        Self::when(test, self, Self::Original)
    }

    /// See [`Plan::regions`].
    fn regions(&self, scans: u32) -> u32 {
        match self {
            Self::Original => 1,
            Self::Combine(_) => scans.max(1),
            Self::Shared(tree) => tree.regions(scans) - 1,
            Self::Hope { .. } => 2 * scans.max(1),
            Self::If(_, then, otherwise) => then.regions(scans) + otherwise.regions(scans),
            Self::Pack { otherwise, .. } => 1 + otherwise.regions(scans),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub step: Step,
    /// The atomics move to the block after theirs, where the wave is whole again. The step is then
    /// a full [`Step::Pack`].
    pub sinks: bool,
    /// The lanes that act hand their values to one thread of the workgroup.
    pub relays: bool,
    /// What to tell the user about each atomic.
    pub rewrites: Vec<Rewrite>,
    /// The new code that the back end must handle: one region for each leaf of the step, or for each
    /// scan of a leaf that has several.
    pub regions: u32,
}

struct Planner<'a> {
    at: &'a Situation<'a>,
    /// Without DPP if the user asked for none.
    target: Target,
    /// The user left the choice to the cost model.
    auto: bool,
}

impl Planner<'_> {
    fn any_used(&self) -> bool {
        self.at.atomics.iter().any(|atomic| atomic.used)
    }

    /// `step` if `test` passes, as it often will, else the original atomics.
    fn gated(&self, step: Step, test: Test) -> Step {
        match step {
            Step::Combine(_) if !self.any_used() => Step::Shared(Box::new(step.only_if(test))),
            _ => step.only_if(test),
        }
    }

    /// `grouping` if `test` passes, as it nearly always will.
    fn expecting(&self, test: Test, grouping: Grouping, otherwise: Step) -> Step {
        match otherwise {
            Step::Combine(otherwise) if !self.any_used() => Step::Hope {
                test,
                grouping,
                otherwise,
            },
            _ => Step::when(test, Step::Combine(grouping), otherwise),
        }
    }
}

/// Plans atomics that [`admit`] has passed.
pub fn choose(at: &Situation, mut target: Target, options: &Options) -> Result<Plan, Reason> {
    if options.strategy == Strategy::Iterative {
        target.dpp = Dpp::None;
    }
    if at.activity.lanes <= 1 {
        return Err(Reason::OneLane);
    }
    let planner = Planner {
        at,
        target,
        auto: options.strategy == Strategy::Auto,
    };
    let (mut step, sinks, rewrites) = match at.spread {
        Spread::Uniform => planner.one_address()?,
        _ => {
            let (step, rewrite) = planner.many_addresses()?;
            (step, false, vec![rewrite; at.atomics.len()])
        }
    };
    if at.maybe_private {
        step = step.only_if(Test::NotPrivate);
    }
    let regions = step.regions(
        at.atomics
            .iter()
            .filter(|atomic| atomic.needs_scan())
            .count() as u32,
    );
    Ok(Plan {
        step,
        sinks,
        relays: planner.relays(),
        rewrites,
        regions,
    })
}
