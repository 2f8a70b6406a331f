//! Counts, and the cost model of `docs/performance.md`.

use super::Location;
use crate::Outcome;

/// What an atomic instruction costs in issue slots, beyond the one that every instruction takes.
#[derive(Clone, Copy)]
pub struct Price {
    least: u64,
    /// For each lane on the most crowded address.
    each: u64,
}

impl Price {
    /// Global, flat, buffer and image atomics.
    pub const MEMORY: Self = Self {
        least: 18,
        each: 11,
    };
    pub const LDS: Self = Self { least: 9, each: 3 };
}

#[derive(Default)]
pub struct Meter {
    pub instructions: u64,
    atomic_instructions: u64,
    atomic_lanes: u64,
    atomic_slots: u64,
}

impl Meter {
    /// Records an atomic instruction, given where each of its active lanes went.
    pub fn atomic(&mut self, price: Price, mut locations: Vec<Location>) {
        locations.sort_unstable();
        let Some(crowd) = locations.chunk_by(Location::eq).map(<[_]>::len).max() else {
            return;
        };
        self.atomic_instructions += 1;
        self.atomic_lanes += locations.len() as u64;
        self.atomic_slots += price.least.max(price.each * crowd as u64);
    }

    pub fn outcome(&self) -> Outcome {
        Outcome {
            instructions: self.instructions,
            atomic_instructions: self.atomic_instructions,
            atomic_lanes: self.atomic_lanes,
            slots: self.instructions + self.atomic_slots,
            ..Outcome::default()
        }
    }
}
