//! The state that instructions act on.

pub mod layout;
mod memory;
mod meter;
mod wave;

use fastrand::Rng;

pub use memory::{Heap, Location};
pub use meter::{Meter, Price};
pub use wave::{State, Wave, register};

use crate::ops::Batch;

pub struct Machine {
    /// The wave whose turn it is.
    pub wave: Box<Wave>,
    pub heap: Heap,
    /// The LDS of each resident workgroup.
    pub lds: Vec<Vec<u8>>,
    /// Bytes of scratch that a lane may use.
    pub scratch_limit: usize,
    pub meter: Meter,
    pub garbage: Rng,
    /// Picks the order of waves and lanes, if the job shuffles them.
    pub order: Option<Rng>,
    /// Room for the operands of one instruction.
    pub batch: Batch,
    /// What an access out of range touches.
    void: [u8; 8],
}

impl Machine {
    pub fn new(heap: Heap, scratch_limit: usize, seed: u64, shuffle: bool) -> Self {
        let mut garbage = Rng::with_seed(seed);
        let order = garbage.fork();
        Self {
            wave: Box::new(Wave::new(64, &mut garbage)),
            heap,
            lds: Vec::new(),
            scratch_limit,
            meter: Meter::default(),
            garbage,
            order: shuffle.then_some(order),
            batch: Batch::new(),
            void: [0; 8],
        }
    }
}
