//! Lanes that act as one: a partition of the active lanes, each part with an order and a leader.

use super::{Math, Wave};
use crate::llvm::Value;
use crate::plan::Scan;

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
pub struct Tally {
    pub all: Value,
    pub before: Value,
}

pub trait Groups {
    fn is_leader(&self) -> Value;

    fn is_first(&self) -> Value;

    fn tally(&self) -> Tally;

    /// Counts just the lanes of a uniform mask, if that is cheaper than a scan.
    fn tally_among(&self, mask: Value) -> Option<Tally>;

    /// `used` asks for [`Sums::before`].
    fn scan(&self, math: Math, term: Value, used: bool) -> Sums;

    /// The leader's value, in every lane of its group.
    fn broadcast(&self, value: Value) -> Value;

    /// Whether [`Sums::total`] has the same bits in every active lane.
    fn is_single(&self) -> bool {
        false
    }
}

/// All active lanes, led by the first.
pub struct Whole<'b> {
    wave: Wave<'b>,
    scan: Scan,
    active: Value,
}

impl<'b> Whole<'b> {
    pub fn new(wave: Wave<'b>, scan: Scan) -> Self {
        Self {
            wave,
            scan,
            active: wave.active(),
        }
    }

    fn count(&self, mask: Value) -> Tally {
        Tally {
            all: self.wave.count(mask),
            before: self.wave.rank(mask),
        }
    }
}

impl Groups for Whole<'_> {
    fn is_leader(&self) -> Value {
        self.wave.elect(self.active)
    }

    fn is_first(&self) -> Value {
        self.is_leader()
    }

    fn tally(&self) -> Tally {
        self.count(self.active)
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        Some(self.count(mask))
    }

    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        let full = self.scan == Scan::FullWaveDpp;
        match self.scan {
            Scan::Iterative => self.wave.scan_iteratively(math, term, self.active, used),
            _ if used => self.wave.scan(math, term, full),
            _ => Sums {
                total: self.wave.reduce(math, term, full),
                before: None,
            },
        }
    }

    fn broadcast(&self, value: Value) -> Value {
        self.wave.read_first(value)
    }

    fn is_single(&self) -> bool {
        true
    }
}
