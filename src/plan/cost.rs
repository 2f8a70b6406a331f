//! The cost model, in the issue slots of `docs/performance.md`.
//!
//! The costs of sequences are instruction counts, read from what the back end makes of them. A tie
//! leaves the atomic alone.

use super::{Atomic, Planner, Price};

/// Electing lanes, and restoring the mask afterwards.
const ELECTION: u32 = 3;
/// One trip of a compare-and-swap loop, but for the atomic itself.
const CAS_TRIP: u32 = 9;
/// One trip of the iterative scan.
pub const ITERATIVE_TRIP: u32 = 7;

impl Price {
    /// One instruction in which at most `crowd` lanes share an address.
    pub fn slots(self, crowd: u32) -> u32 {
        match self {
            Self::Lds => (3 * crowd).max(9),
            Self::Memory => (11 * crowd).max(18),
            Self::CasLoop => (1..=crowd)
                .map(|left| CAS_TRIP + Self::Memory.slots(left))
                .sum(),
        }
    }
}

impl Atomic {
    fn words(&self) -> u32 {
        self.operator.working(self.number).bits().div_ceil(32)
    }

    /// Combining the values of a group, if a scan of one word costs `scan`.
    fn combining(&self, scan: u32) -> u32 {
        let values = if self.needs_scan() {
            scan * self.words()
        } else {
            2
        };
        let overflow_check = if self.operator.rounds() { 3 } else { 0 };
        values + overflow_check + if self.used { 3 * self.words() } else { 0 }
    }
}

/// The largest crowd to expect when `lanes` pick among `keys` at random.
pub fn expected_crowd(lanes: u32, keys: u32) -> u32 {
    let mean = f64::from(lanes) / f64::from(keys);
    (mean + (1.5 * mean * f64::from(keys).ln()).sqrt())
        .round()
        .min(f64::from(lanes)) as u32
}

impl Planner<'_> {
    fn atomics_cost(&self, crowd: u32) -> u32 {
        self.at
            .atomics
            .iter()
            .map(|atomic| atomic.price.slots(crowd))
            .sum()
    }

    /// The smallest crowd for which it pays to find groups for `grouping` slots, and to combine
    /// their values with scans that cost `scan` of the crowd. More than a wave if none does.
    pub(super) fn break_even(&self, grouping: u32, scan: impl Fn(u32) -> u32) -> u32 {
        let combined = |crowd| {
            let combining: u32 = self
                .at
                .atomics
                .iter()
                .map(|atomic| atomic.combining(scan(crowd)))
                .sum();
            grouping + ELECTION + combining + self.atomics_cost(1)
        };
        (2..=self.target.lanes)
            .find(|&crowd| combined(crowd) < self.atomics_cost(crowd))
            .unwrap_or(u32::MAX)
    }

    /// A DPP scan of the wave: entering and leaving whole-wave mode, and two slots a step.
    pub(super) fn dpp_scan(&self) -> u32 {
        5 + 2 * self.target.lanes.ilog2()
    }

    /// A scan along the links between `crowd` lanes.
    pub(super) fn linked_scan(&self, crowd: u32) -> u32 {
        7 + 3 * self.mask_words() + 7 * (crowd.max(3) - 1).next_power_of_two().ilog2()
    }

    pub(super) fn matching(&self, bits: u32) -> u32 {
        (bits * (4 + 3 * self.mask_words())).div_ceil(2) + 3 * self.mask_words()
    }

    /// Matching `bits` of a hash, and checking the keys.
    pub(super) fn hashing(&self, bits: u32) -> u32 {
        self.matching(bits) + 5 + 4 * self.mask_words()
    }

    fn mask_words(&self) -> u32 {
        self.target.lanes / 32
    }

    /// Whether issuing packs saves more than it takes to give each lane its address.
    pub(super) fn packing_pays(&self) -> bool {
        let saved = |&index: &usize| {
            let atomic = &self.at.atomics[index];
            let reduction = if atomic.needs_scan() {
                self.dpp_scan() / 2
            } else {
                0
            };
            atomic.price.slots(1) + reduction - 3
        };
        self.at
            .packs
            .iter()
            .flat_map(|pack| &pack[1..])
            .map(saved)
            .sum::<u32>()
            > 15
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prices_follow_the_model() {
        assert_eq!(
            [1, 2, 32].map(|crowd| Price::Memory.slots(crowd)),
            [18, 22, 352]
        );
        assert_eq!([1, 3, 32].map(|crowd| Price::Lds.slots(crowd)), [9, 9, 96]);
    }

    #[test]
    fn a_cas_loop_is_quadratic_in_its_crowd() {
        assert!(Price::CasLoop.slots(32) > 3 * Price::CasLoop.slots(16));
    }

    #[test]
    fn crowds_exceed_the_mean_but_not_the_wave() {
        assert_eq!(
            [1, 8, 256].map(|keys| expected_crowd(64, keys)),
            [64, 13, 2]
        );
    }
}
