//! Plans for atomics whose address may differ between lanes.

use super::cost::expected_crowd;
use super::{Grouping, Mask, Planner, Price, Probe, Spread, Step, Test, Tiling, WholeWave};
use crate::remark::{Reason, Rewrite};

/// A key with more unknown bits than this is cheaper to peel than to match.
const MATCH_BITS: u32 = 8;
/// Random keys of up to this many bits often repeat by chance.
const CHANCE_BITS: u32 = 10;
/// The masks that delimit runs, and finding one's place in them.
const RUNS: u32 = 12;
/// Four steps within a row.
const RUN_SCAN: u32 = 16;
/// Testing the tiles, and reducing them.
const TILES: u32 = 10;
const TILE_REDUCTION: u32 = 8;

impl Planner<'_> {
    pub(super) fn many_addresses(&self) -> Result<(Step, Rewrite), Reason> {
        let at = self.at;
        if matches!(at.spread, Spread::Distinct { .. }) {
            return Err(Reason::OwnAddress);
        }
        if at.atomics.iter().any(|atomic| atomic.volatile) {
            return Err(Reason::Volatile);
        }
        let bits = at.key_bits.ok_or(Reason::WideAddress)?;
        if !self.target.has_dpp() {
            return Err(Reason::NoGrouping);
        }
        let planned = match at.spread {
            Spread::Blocks(Some(size)) => self.blocks(size).map(|step| (step, Rewrite::Segments)),
            Spread::Cyclic(Some(period)) => self.cycles(period, bits),
            Spread::Blocks(None) => self.probed(bits).map(|step| (step, Rewrite::Grouped)),
            _ => {
                let crowd =
                    (bits <= MATCH_BITS).then(|| expected_crowd(at.activity.lanes, 1 << bits));
                let matched = crowd.and_then(|crowd| self.matched(bits, crowd));
                matched.or_else(|| Some((self.probed(bits)?, Rewrite::Grouped)))
            }
        };
        planned.ok_or(Reason::FewLanes)
    }

    /// Consecutive lanes are expected to share an address, `size` at a time.
    fn blocks(&self, size: u32) -> Option<Step> {
        let (at, target) = (self.at, self.target);
        let crowd = size.min(at.activity.lanes);
        let runs = (crowd >= self.run_break_even()).then_some(self.runs());
        if size.is_multiple_of(target.lanes) {
            return runs.map(|runs| Step::when(Test::SameKey, self.whole_wave(), runs));
        }
        let full = at.activity.mask == Mask::Solid;
        let butterfly = !self.any_used() && (full || at.whole_wave == WholeWave::Free);
        let tiles = size.is_power_of_two()
            && (butterfly || !full)
            && crowd >= self.break_even(TILES, |_| TILE_REDUCTION);
        if !tiles {
            return Some(self.with_enough_lanes(runs?, crowd));
        }
        let reach = if full {
            target.shift_reach()
        } else {
            target.gather_reach
        };
        let (tiling, otherwise) = (
            Tiling {
                span: size.min(reach) - 1,
                full,
                butterfly,
            },
            runs.unwrap_or(Step::Original),
        );
        let tiled = if full {
            self.expecting(Test::Tiled(tiling), Grouping::Tiles(tiling), otherwise)
        } else {
            tiled(tiling, otherwise)
        };
        Some(self.with_enough_lanes(tiled, crowd))
    }

    /// Lanes `period` apart are expected to share an address.
    fn cycles(&self, period: u32, bits: u32) -> Option<(Step, Rewrite)> {
        let crowd = self.at.activity.lanes.div_ceil(period);
        let reach = self.target.gather_reach;
        if !period.is_power_of_two() || period >= reach {
            return if bits <= MATCH_BITS {
                self.matched(bits, crowd)
            } else {
                self.peeled(period, crowd)
            };
        }
        let butterfly = !self.any_used() && self.at.whole_wave == WholeWave::Free;
        let scan = |crowd| {
            if butterfly {
                self.dpp_scan()
            } else {
                self.linked_scan(crowd)
            }
        };
        let step = tiled(
            Tiling {
                span: (reach - 1) & !(period - 1),
                full: false,
                butterfly,
            },
            Step::Original,
        );
        (crowd >= self.break_even(self.matching(2), scan))
            .then(|| (self.with_enough_lanes(step, crowd), Rewrite::Segments))
    }

    /// Matches keys without a probe, if that pays for the `crowd` that is expected.
    fn matched(&self, bits: u32, crowd: u32) -> Option<(Step, Rewrite)> {
        let step = self.with_enough_lanes(Step::Combine(Grouping::Match), crowd);
        (crowd >= self.peer_break_even(self.matching(bits))).then_some((step, Rewrite::Matched))
    }

    /// Peels each of a few wide keys.
    fn peeled(&self, rounds: u32, crowd: u32) -> Option<(Step, Rewrite)> {
        let step = self.with_enough_lanes(Step::Combine(Grouping::Peel { rounds }), crowd);
        (crowd >= self.peer_break_even(self.peeling(rounds))).then_some((step, Rewrite::Matched))
    }

    /// Skips `step` when data leaves so few lanes active that a full wave's `crowd` dwindles.
    fn with_enough_lanes(&self, step: Step, crowd: u32) -> Step {
        if self.at.activity.mask != Mask::Unpredictable {
            return step;
        }
        let lanes = self.target.lanes;
        let needed = (self.run_break_even().min(lanes) * lanes / crowd.max(1)).min(lanes / 2);
        self.gated(step, Test::Lanes(needed))
    }

    fn price(&self) -> Price {
        self.at
            .atomics
            .iter()
            .map(|atomic| atomic.price)
            .max()
            .unwrap_or(Price::Lds)
    }

    /// A run that is cut in two costs a CAS loop a second trip, and other atomics next to nothing.
    fn runs(&self) -> Step {
        Step::Combine(Grouping::Runs {
            across_rows: self.price() == Price::CasLoop,
        })
    }

    fn run_break_even(&self) -> u32 {
        self.break_even(RUNS, |_| RUN_SCAN)
    }

    fn peer_break_even(&self, grouping: u32) -> u32 {
        self.break_even(grouping, |crowd| self.linked_scan(crowd))
    }

    /// Nothing is known about the keys, so a probe counts the lanes whose neighbour has theirs.
    /// Nearly all of them means runs; a few mean that some keys are heavy.
    fn probed(&self, bits: u32) -> Option<Step> {
        let (at, lanes) = (self.at, self.target.lanes);
        let price = self.price();
        let run = self.run_break_even();
        if run > at.activity.lanes {
            return None;
        }
        let pairs = at.activity.lanes - at.activity.lanes.div_ceil(self.target.shift_reach());
        let in_runs = Test::Repeats(Probe::Previous, pairs - 2 * pairs / (run + 2));
        let heavy = (price != Price::Lds && !at.lean)
            .then(|| self.heavy_keys(bits, price))
            .flatten();
        let (few, heavy) = heavy.unwrap_or((lanes, Step::Original));
        let step = Step::when(in_runs, self.runs(), heavy.clone());
        Some(match at.spread {
            Spread::Argument => {
                let step = Step::when(Test::SameKey, self.whole_wave(), step);
                step.only_if(Test::Repeats(Probe::OrFirst, few.max(2).min(run) + 1))
            }
            _ if heavy == Step::Original => step,
            Spread::Cyclic(_) => heavy.only_if(Test::Repeats(Probe::OrFirst, few.max(2) + 1)),
            _ if price == Price::CasLoop => step.only_if(Test::Repeats(Probe::OrOpposite, few)),
            _ => step.only_if(Test::Repeats(Probe::Previous, few)),
        })
    }

    /// What to do about heavy keys, and how many repeats in the probe suggest that it pays.
    fn heavy_keys(&self, bits: u32, price: Price) -> Option<(u32, Step)> {
        let eager = price == Price::CasLoop;
        let rounds = if eager || matches!(self.at.spread, Spread::Cyclic(_)) {
            6
        } else {
            3
        };
        let matches = bits <= MATCH_BITS;
        let crowd = self.peer_break_even(if matches {
            self.matching(bits)
        } else {
            self.peeling(rounds)
        });
        if crowd > self.at.activity.lanes / 2 {
            return None;
        }

        let step = if matches {
            Step::Combine(Grouping::Match)
        } else if eager {
            Step::Combine(Grouping::Peel { rounds })
        } else {
            self.gated(
                Step::Combine(Grouping::Peel { rounds }),
                Test::HeavyKey(crowd),
            )
        };
        // A key that c of n lanes have at random repeats in about c * c / n of them.
        let repeats = 1 + crowd * crowd / self.target.lanes;
        // Wide keys seldom repeat by chance, and "any" is the cheapest test.
        Some((
            if eager || bits > CHANCE_BITS {
                1
            } else {
                repeats.max(2)
            },
            step,
        ))
    }
}

fn tiled(tiling: Tiling, otherwise: Step) -> Step {
    Step::when(
        Test::Tiled(tiling),
        Step::Combine(Grouping::Tiles(tiling)),
        otherwise,
    )
}
