//! Lanes that act as one: a partition of the active lanes, each part with an order and a leader.

use super::{Math, Wave};
use crate::llvm::{Opcode, Value};
use crate::plan::Scan;
use crate::target::Dpp;

/// The combined terms of a group.
#[derive(Clone, Copy)]
pub struct Sums {
    /// In the leader, those of all its lanes. Other lanes hold that too, or a part of it.
    pub total: Value,
    /// Those of the lanes before this one, if asked for. In a group's first lane this is the
    /// identity if the operator has an inverse, and otherwise garbage.
    pub before: Option<Value>,
}

/// How many lanes of a group are counted: all of them, as the leader sees it, and those before
/// this one.
#[derive(Clone, Copy)]
pub struct Tally {
    pub all: Value,
    pub before: Value,
}

pub trait Groups {
    /// A mask whose active lanes are the leaders.
    fn leaders(&self) -> Value;

    fn is_first(&self) -> Value;

    fn tally(&self) -> Tally;

    /// Counts just the lanes of a uniform mask, if that is cheaper than a scan.
    fn tally_among(&self, mask: Value) -> Option<Tally>;

    /// `used` asks for [`Sums::before`].
    fn scan(&self, math: Math, term: Value, used: bool) -> Sums;

    /// The leader's value, in every lane of its group.
    fn broadcast(&self, value: Value) -> Value;

    /// `first` plus the number of lanes before this one, if that costs less than adding them.
    fn numbered_from(&self, _first: Value) -> Option<Value> {
        None
    }

    /// Whether [`Self::leaders`] is just the first active lane, whichever are active.
    fn is_led_by_first_lane(&self) -> bool {
        false
    }
}

/// All active lanes, led by the first.
pub struct Whole<'b> {
    wave: Wave<'b>,
    scan: Scan,
    active: Value,
    /// The election goes by rank. Where that takes two instructions, and each lane needs its rank
    /// anyway, this is cheapest.
    ranked: bool,
}

impl<'b> Whole<'b> {
    pub fn new(wave: Wave<'b>, scan: Scan, needs_ranks: bool) -> Self {
        Self {
            wave,
            scan,
            ranked: needs_ranks && wave.target.lanes == 64,
            active: wave.active(),
        }
    }
}

impl Groups for Whole<'_> {
    fn leaders(&self) -> Value {
        self.wave.elect(self.active, self.ranked)
    }

    fn is_first(&self) -> Value {
        self.wave.is_in(self.leaders())
    }

    fn tally(&self) -> Tally {
        self.wave.tally(self.active)
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        Some(self.wave.tally(mask))
    }

    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        match self.scan {
            Scan::Iterative => self.wave.scan_iteratively(math, term, self.active, used),
            _ if used => self.wave.scan(math, term, false),
            _ => Sums {
                total: self.wave.reduce(math, term, false),
                before: None,
            },
        }
    }

    fn broadcast(&self, value: Value) -> Value {
        self.wave.read_first(value)
    }

    /// A new ballot is the hardware's own mask, where the old one would be a copy.
    fn numbered_from(&self, first: Value) -> Option<Value> {
        (!self.ranked).then(|| self.wave.rank_after(self.wave.active(), first))
    }

    fn is_led_by_first_lane(&self) -> bool {
        true
    }
}

/// The live lanes of a pixel shader, led by the first. There may be none. They are only counted, so
/// helper lanes need not be switched off.
pub struct Live<'b> {
    wave: Wave<'b>,
    live: Value,
}

impl<'b> Live<'b> {
    pub fn new(wave: Wave<'b>) -> Self {
        Self {
            wave,
            live: wave.ballot(wave.is_live()),
        }
    }
}

impl Groups for Live<'_> {
    fn leaders(&self) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        build.and(
            self.live,
            build.binary(Opcode::Sub, wave.mask(0), self.live),
        )
    }

    fn is_first(&self) -> Value {
        self.wave.is_in(self.leaders())
    }

    fn tally(&self) -> Tally {
        self.wave.tally(self.live)
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        Some(self.wave.tally(self.wave.build.and(mask, self.live)))
    }

    fn scan(&self, _: Math, _: Value, _: bool) -> Sums {
        unreachable!("a plan that scans switches helper lanes off")
    }

    fn broadcast(&self, value: Value) -> Value {
        let wave = self.wave;
        wave.read_lane(value, wave.build.freeze(wave.lowest(self.live)))
    }

    fn numbered_from(&self, first: Value) -> Option<Value> {
        Some(self.wave.rank_after(self.live, first))
    }
}

/// A wave with every lane active.
pub struct Full<'b> {
    wave: Wave<'b>,
    /// Every lane gets the total. Otherwise only the last does.
    symmetric: bool,
}

impl<'b> Full<'b> {
    pub fn new(wave: Wave<'b>, used: bool) -> Self {
        Self {
            wave,
            symmetric: !used && wave.target.dpp == Dpp::WithinRows,
        }
    }
}

impl Groups for Full<'_> {
    fn leaders(&self) -> Value {
        let wave = self.wave;
        if self.symmetric {
            wave.elect(wave.active(), false)
        } else {
            wave.active_where(|lane| lane + 1 == wave.target.lanes)
        }
    }

    fn is_led_by_first_lane(&self) -> bool {
        self.symmetric
    }

    fn is_first(&self) -> Value {
        self.wave.is_lane(|lane| lane == 0)
    }

    fn tally(&self) -> Tally {
        Tally {
            all: self.wave.build.i32(self.wave.target.lanes),
            before: self.wave.lane(),
        }
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        Some(self.wave.tally(mask))
    }

    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        if used {
            self.wave.scan(math, term, true)
        } else {
            Sums {
                total: self.wave.reduce(math, term, true),
                before: None,
            }
        }
    }

    fn broadcast(&self, value: Value) -> Value {
        self.wave.read_last(value)
    }
}

impl Wave<'_> {
    pub(super) fn tally(self, mask: Value) -> Tally {
        Tally {
            all: self.count(mask),
            before: self.rank(mask),
        }
    }
}
