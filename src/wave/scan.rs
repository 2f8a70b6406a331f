//! Reductions and scans of terms across a wave.
//!
//! Those that use DPP need every lane: either the wave is `full`, or they run in whole-wave mode.

use super::dpp::ROW;
use super::{Math, Sums, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::operator::Binary;
use crate::target::Dpp;

impl Wave<'_> {
    fn all_lanes(self, math: Math, term: Value, full: bool) -> Value {
        if full {
            self.movable(term)
        } else {
            self.enter(term, math.identity())
        }
    }

    fn active_lanes(self, value: Value, full: bool) -> Value {
        if full { value } else { self.leave(value) }
    }

    /// Brings the last lane's `total` to the leader, which in a full wave is that lane.
    fn last_total(self, total: Value, full: bool) -> Value {
        if full {
            total
        } else {
            self.leave(self.read_last(total))
        }
    }

    fn butterfly(self, math: Math, term: Value, span: u32) -> Value {
        let bits = (0..self.target.lanes.ilog2()).filter(|bit| span >> bit & 1 != 0);
        bits.fold(term, |sum, bit| {
            math.combine(self.exchange(sum, bit, span), sum)
        })
    }

    /// Gives each lane the total of the lanes that differ from it only in the bits of `span`.
    pub(super) fn reduce_tiles(self, math: Math, term: Value, span: u32, full: bool) -> Value {
        self.active_lanes(
            self.butterfly(math, self.all_lanes(math, term, full), span),
            full,
        )
    }

    /// The total of the wave: in the last lane if it is `full`, and otherwise in every lane.
    pub(super) fn reduce(self, math: Math, term: Value, full: bool) -> Value {
        let rows = self.butterfly(math, self.all_lanes(math, term, full), ROW - 1);
        let combine = |a, b| math.combine(a, b);
        if self.target.dpp == Dpp::AcrossRows {
            return self.last_total(self.fold_rows(rows, combine), full);
        }
        // Reading two rows takes no second register, which whole-wave mode would cost the function.
        let halves = if !full && self.target.lanes == 32 {
            rows
        } else {
            self.fold_rows(rows, combine)
        };
        if full && self.target.lanes == 32 {
            return halves;
        }
        // Each leaves the mode as a scalar. The back end may drop the mode of a uniform vector.
        let [low, high] = [0, self.target.lanes - 1]
            .map(|lane| self.active_lanes(self.read_lane(halves, self.build.i32(lane)), full));
        combine(low, high)
    }

    pub(super) fn scan(self, math: Math, term: Value, full: bool) -> Sums {
        let identity = math.identity();
        // A constant that needs a register may get one that code outside whole-wave mode shares, and the
        // back end then overwrites other lanes' values. A word's identity folds into the instruction.
        let filler = if full || identity.ty().int_bits() == Some(32) {
            identity
        } else {
            self.enter(self.in_each_lane(identity), identity)
        };
        let edge = if identity.unsigned() == Some(0) {
            identity
        } else {
            filler
        };
        let mut sum = self.all_lanes(math, term, full);
        for step in 0..ROW.ilog2() {
            sum = math.combine(self.row_shift(sum, 1 << step, Some(edge)), sum);
        }
        sum = math.combine(self.row_carry(sum, filler), sum);
        if self.target.lanes == 64 {
            sum = math.combine(self.half_carry(sum, filler), sum);
        }
        let total = self.last_total(sum, full);
        let before = match math.operator.inverse {
            Some(_) => math.remove(self.active_lanes(sum, full), term),
            None => Some(self.active_lanes(self.wave_shift(sum), full)),
        };
        Sums { total, before }
    }

    /// A scalar loop with one trip for each lane of `active`.
    pub(super) fn scan_iteratively(
        self,
        math: Math,
        term: Value,
        active: Value,
        used: bool,
    ) -> Sums {
        let build = self.build;
        // The back end drops an `or` with a word that it finds, after reading a lane, to be all ones.
        let may_misfold = math.operator.combine == Binary::Or && term.ty().int_bits() == Some(64);
        let term = if may_misfold {
            self.in_each_lane(term)
        } else {
            term
        };
        let start = [active, math.identity(), term.ty().poison()];
        let [_, total, before] = build.repeat(start, |[left, sum, before]| {
            let lane = self.lowest(left);
            let before = if used {
                self.write_lane(before, lane, build.freeze(sum))
            } else {
                term.ty().poison()
            };
            let sum = math.combine(sum, self.read_lane(term, lane));
            let left = build.and(left, build.not(self.shift(Opcode::Shl, self.mask(1), lane)));
            (
                [left, sum, before],
                build.compare_with(IntPredicate::NE, left, 0),
            )
        });
        Sums {
            total,
            before: used.then_some(before),
        }
    }

    /// Reduces up to 16 terms at once. Each step halves the lanes that work on one term, so that it
    /// serves two; in the end lane i holds the total of term i. If the target cannot exchange
    /// across the wave, each half has the totals of its own lanes.
    ///
    /// Unless the wave is `full`, the active lane with each `rank` gets the total of that number.
    pub fn reduce_together(self, math: Math, terms: &[Value], rank: Option<Value>) -> Value {
        let (build, full, span) = (self.build, rank.is_none(), self.target.gather_reach - 1);
        let mut sums: Vec<_> = terms
            .iter()
            .map(|&term| self.all_lanes(math, term, full))
            .collect();
        for bit in 0..=span.ilog2() {
            let upper = self.is_lane(|lane| lane >> bit & 1 != 0);
            let step = |pair: &[Value]| {
                let (kept, sent) = match *pair {
                    [low, high] => (
                        build.select(upper, high, low),
                        build.select(upper, low, high),
                    ),
                    _ => (pair[0], pair[0]),
                };
                math.combine(self.exchange(sent, bit, span), kept)
            };
            sums = sums.chunks(2).map(step).collect();
        }
        match rank {
            Some(rank) => self.leave(self.gather(sums[0], self.enter(rank, build.i32(0)))),
            None => sums[0],
        }
    }
}
