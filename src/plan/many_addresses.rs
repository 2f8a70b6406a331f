//! Plans for atomics whose address may differ between lanes.

use super::cost::expected_crowd;
use super::{Atomic, Grouping, Mask, Planner, Price, Probe, Spread, Step, Test, Tiling, WholeWave};
use crate::remark::{Reason, Rewrite};

/// A key with more unknown bits than this is cheaper to hash than to match.
const MATCH_BITS: u32 = 8;
const HASH_BITS: u32 = 6;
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
        let (step, rewrite) = planned.ok_or(Reason::FewLanes)?;
        Ok((self.with_few_copies(step), rewrite))
    }

    /// The back end may make a loop of every copy of the atomics. Then the paths behind a probe share
    /// one, and only the path that finds nothing keeps its own.
    fn with_few_copies(&self, step: Step) -> Step {
        let shares = self.price() == Price::CasLoop && !self.any_used();
        match step {
            Step::If(test, then, otherwise) if shares && matches!(*then, Step::If(..)) => {
                Step::If(test, Box::new(Step::Shared(then)), otherwise)
            }
            step => step,
        }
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
            return self.matched(bits, crowd);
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

    /// How to find all lanes with one key, and the smallest crowd for which that pays. A collision of
    /// hashes leaves a crowd, which a CAS loop can least afford.
    fn by_key(&self, bits: u32) -> (Step, u32) {
        let (grouping, cost) = if bits <= MATCH_BITS {
            (Grouping::Match, self.matching(bits))
        } else {
            let bits = if self.price() == Price::CasLoop {
                MATCH_BITS
            } else {
                HASH_BITS
            };
            (Grouping::Hash { bits }, self.hashing(bits))
        };
        (
            Step::Combine(grouping),
            self.break_even(cost, |crowd| self.linked_scan(crowd)),
        )
    }

    /// Groups by key without a probe, if that pays for the `crowd` that is expected.
    fn matched(&self, bits: u32, crowd: u32) -> Option<(Step, Rewrite)> {
        let (step, worthwhile) = self.by_key(bits);
        (crowd >= worthwhile).then(|| (self.with_enough_lanes(step, crowd), Rewrite::Matched))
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
        let (by_key, crowd) = self.by_key(bits);
        let is_eager = price == Price::CasLoop;
        // Hashing, scanning and handing out results costs about what a native atomic loses to a
        // skewed key, and is the longest code that we have.
        let hands_out_sums = |atomic: &Atomic| atomic.used && atomic.needs_scan();
        let breaks_even = bits > MATCH_BITS && !is_eager && at.atomics.iter().all(hands_out_sums);
        let only_runs_pay = price == Price::Lds || breaks_even;
        // Runs need a wave that is nearly full. With both keys and lanes up to data, a probe seldom
        // finds one.
        if only_runs_pay && at.spread == Spread::Unknown && at.activity.mask == Mask::Unpredictable
        {
            return None;
        }
        let finds_heavy_keys = !only_runs_pay
            && !matches!(at.spread, Spread::Blocks(_))
            && !at.lean
            && crowd <= at.activity.lanes / 2;
        // A key that c of n lanes have at random repeats in about c * c / n of them.
        let few = if is_eager {
            1
        } else {
            (1 + crowd * crowd / lanes).max(2)
        };
        let heavy = |already| match finds_heavy_keys {
            true if already >= few => by_key.clone(),
            true => self.gated(by_key.clone(), Test::Repeats(Probe::Previous, few)),
            false => Step::Original,
        };
        let grouped = |already| Step::when(in_runs, self.runs(), heavy(already));
        Some(match at.spread {
            Spread::Argument => {
                Step::when(Test::SameKey, self.whole_wave(), grouped(few)).only_if(Test::Repeats(
                    Probe::OrFirst,
                    if finds_heavy_keys {
                        crowd.min(run)
                    } else {
                        run
                    } + 1,
                ))
            }
            _ if !finds_heavy_keys => grouped(0),
            Spread::Cyclic(_) => by_key.only_if(Test::Repeats(Probe::First, crowd)),
            _ if is_eager => grouped(few).only_if(Test::Repeats(Probe::OrOpposite, few)),
            // Wide keys seldom repeat by chance, and "any" is the cheapest test.
            _ if bits > CHANCE_BITS => grouped(1).only_if(Test::Repeats(Probe::Previous, 1)),
            _ => grouped(few).only_if(Test::Repeats(Probe::Previous, few)),
        })
    }
}

fn tiled(tiling: Tiling, otherwise: Step) -> Step {
    Step::when(
        Test::Tiled(tiling),
        Step::Combine(Grouping::Tiles(tiling)),
        otherwise,
    )
}
