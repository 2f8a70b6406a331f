//! Groups that are runs of consecutive active lanes, each led by its last lane if it is scanned,
//! and otherwise by its first.
//!
//! An inactive lane ends a run, so no lane ever uses what it holds, and whole-wave mode is not
//! needed.

use super::dpp::ROW;
use super::groups::Tally;
use super::{Groups, Math, Sums, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};

pub struct Runs<'b> {
    wave: Wave<'b>,
    /// The lanes that start a run, and the inactive ones. Lane 0 is always one.
    heads: Value,
    /// Its active lanes are those that the next one does not continue.
    ends: Value,
    led_by_last: bool,
    /// No run crosses a multiple of this many lanes.
    reach: u32,
}

impl<'b> Runs<'b> {
    /// `repeats` has the lanes whose key is that of the lane before, where that is active and
    /// within `reach`.
    pub fn new(wave: Wave<'b>, repeats: Value, reach: u32, scanned: bool) -> Self {
        let build = wave.build;
        let within_reach = wave.lanes_where(|lane| lane == 0 || lane % reach != 0);
        let limit = |mask, lanes| {
            if reach < wave.target.lanes {
                build.and(mask, wave.mask(lanes))
            } else {
                mask
            }
        };
        // An inactive lane reads as zero, which may be the key of the lane after it.
        let continuing = build.and(repeats, build.binary_with(Opcode::Shl, wave.active(), 1));
        let continued = build.binary_with(Opcode::LShr, repeats, 1);
        Self {
            wave,
            heads: build.not(limit(continuing, within_reach)),
            ends: build.not(limit(continued, within_reach >> 1)),
            led_by_last: scanned,
            reach,
        }
    }

    /// The word of `mask` that is `nearest` to this lane, unless a run may be longer than that.
    fn within_reach(&self, mask: Value, nearest: fn(&[Value]) -> Option<&Value>) -> Value {
        let words = self.wave.words(mask);
        *nearest(&words)
            .filter(|_| self.reach <= 32)
            .unwrap_or(&mask)
    }

    fn lanes_before(&self) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let to_top = build.binary_with(Opcode::Xor, wave.lane(), (wave.target.lanes - 1).into());
        let heads = wave.shift(Opcode::Shl, self.heads, to_top);
        wave.zeros("llvm.ctlz", self.within_reach(heads, <[_]>::last))
    }

    fn lanes_after(&self) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        if wave.target.lanes == 64 || self.led_by_last {
            let ends = wave.shift(Opcode::LShr, self.ends, wave.lane());
            return wave.lowest(self.within_reach(ends, <[_]>::first));
        }
        // A rotation is one instruction, and brings lane 0 round to end the last run.
        let next = wave.rank_from(wave.countable_lanes(), 1);
        wave.lowest(build.intrinsic("llvm.fshr", next.ty(), &[self.heads, self.heads, next]))
    }
}

impl Groups for Runs<'_> {
    fn leaders(&self) -> Value {
        if self.led_by_last {
            self.ends
        } else {
            self.heads
        }
    }

    fn is_first(&self) -> Value {
        self.wave.is_in(self.heads)
    }

    fn tally(&self) -> Tally {
        let others = if self.led_by_last {
            self.lanes_before()
        } else {
            self.lanes_after()
        };
        Tally {
            all: self.wave.build.binary_with(Opcode::Add, others, 1),
            before: self.lanes_before(),
        }
    }

    fn tally_among(&self, _: Value) -> Option<Tally> {
        None
    }

    /// Runs are numbered from 1, so that a lane which reads nothing, as zero, sees another run.
    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        let (wave, build) = (self.wave, self.wave.build);
        let run = wave.rank_from(self.ends, 1);
        let step = |sum, earlier: &dyn Fn(Value) -> Value| {
            build.select(
                build.compare(IntPredicate::EQ, earlier(run), run),
                math.combine(earlier(sum), sum),
                sum,
            )
        };
        let mut sum = wave.movable(term);
        for distance in (0..self.reach.ilog2())
            .map(|step| 1 << step)
            .filter(|_| math.operator.commutes())
        {
            sum = match distance {
                ..ROW => step(sum, &|value| wave.row_shift(value, distance, None)),
                ROW => step(sum, &|value| wave.row_carry(value, value.ty().zero())),
                _ => step(sum, &|value| wave.half_carry(value, value.ty().zero())),
            };
        }
        let before = used.then(|| {
            math.remove(sum, term)
                .unwrap_or_else(|| wave.previous_within(sum, self.reach))
        });
        Sums { total: sum, before }
    }

    fn broadcast(&self, value: Value) -> Value {
        let (towards, distance) = if self.led_by_last {
            (Opcode::Add, self.lanes_after())
        } else {
            (Opcode::Sub, self.lanes_before())
        };
        self.wave.gather(
            value,
            self.wave.build.binary(towards, self.wave.lane(), distance),
        )
    }
}
