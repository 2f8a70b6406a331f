//! Groups that are runs of consecutive active lanes, each led by its last.
//!
//! An inactive lane ends a run, so no lane ever reads one and whole-wave mode is not needed.

use super::dpp::ROW;
use super::groups::Tally;
use super::{Groups, Math, Sums, Wave};
use crate::llvm::{Opcode, Value};

pub struct Runs<'b> {
    wave: Wave<'b>,
    /// The lanes that continue the run of the lane before.
    links: Value,
    /// The lanes that the next one does not continue.
    ends: Value,
}

impl<'b> Runs<'b> {
    /// `repeats` has the active lanes whose key is that of the lane before, if that is active.
    /// Runs that are to be scanned stop at the end of a row.
    pub fn new(wave: Wave<'b>, repeats: Value, scanned: bool) -> Self {
        let build = wave.build;
        let reach = if scanned {
            ROW
        } else {
            wave.target.shift_reach()
        };
        let mut links = build.and(repeats, build.binary_with(Opcode::Shl, wave.active(), 1));
        if reach < wave.target.lanes {
            links = build.and(links, wave.mask(wave.lanes_where(|lane| lane % reach != 0)));
        }
        Self {
            wave,
            links,
            ends: build.not(build.binary_with(Opcode::LShr, links, 1)),
        }
    }
}

impl Groups for Runs<'_> {
    fn is_leader(&self) -> Value {
        self.wave.is_in(self.ends)
    }

    fn is_first(&self) -> Value {
        self.wave.is_in(self.wave.build.not(self.links))
    }

    fn tally(&self) -> Tally {
        let (wave, build) = (self.wave, self.wave.build);
        let to_top = build.binary_with(Opcode::Xor, wave.lane(), (wave.target.lanes - 1).into());
        let before = wave.zeros(
            "llvm.ctlz",
            wave.shift(Opcode::Shl, build.not(self.links), to_top),
        );
        Tally {
            all: build.binary_with(Opcode::Add, before, 1),
            before,
        }
    }

    fn tally_among(&self, _: Value) -> Option<Tally> {
        None
    }

    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        let (wave, build) = (self.wave, self.wave.build);
        let (mut sum, mut reaches) = (term, self.links);
        for step in (0..ROW.ilog2()).filter(|_| math.operator.commutes()) {
            let distance = 1 << step;
            sum = build.select(
                wave.is_in(reaches),
                math.combine(wave.row_shift(sum, distance, None), sum),
                sum,
            );
            reaches = build.and(
                reaches,
                build.binary_with(Opcode::Shl, reaches, distance.into()),
            );
        }
        let before = used.then(|| {
            math.remove(sum, term)
                .unwrap_or_else(|| wave.row_shift(sum, 1, None))
        });
        Sums { total: sum, before }
    }

    fn broadcast(&self, value: Value) -> Value {
        let (wave, lane) = (self.wave, self.wave.lane());
        let to_end = wave.lowest(wave.shift(Opcode::LShr, self.ends, lane));
        wave.gather(value, wave.build.binary(Opcode::Add, lane, to_end))
    }
}
