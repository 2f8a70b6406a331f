//! The registers of one wave.

use fastrand::Rng;

use crate::asm::{Operand, Place};
use crate::number::ones;

/// Where the named registers lie in the scalar and vector files.
pub mod register {
    pub const VCC: usize = 106;
    pub const TTMP: usize = 108;
    pub const M0: usize = 124;
    pub const EXEC: usize = 126;
    pub const FLAT_SCRATCH: usize = 128;
    pub const SCALARS: usize = 130;
    pub const ACCUMULATORS: usize = 256;
    pub const VECTORS: usize = 512;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Running,
    AtBarrier,
    Ended,
}

pub struct Wave {
    pub size: usize,
    /// Which of the resident workgroups this wave belongs to.
    pub group: usize,
    /// The number of lane 0's thread in the whole launch.
    pub first_thread: usize,
    /// The index of the next line.
    pub pc: usize,
    pub state: State,
    /// Barriers signalled, and barriers waited for.
    pub signals: u64,
    pub waits: u64,
    pub sgprs: [u32; register::SCALARS],
    pub vgprs: Vec<[u32; 64]>,
    pub scc: bool,
    /// The MODE register: rounding in bits 0 to 3, subnormals in bits 4 to 7.
    pub mode: u32,
    /// What indexing adds to the VGPR number of the three sources and of the destination.
    pub index: [usize; 4],
    pub scratch: [Vec<u8>; 64],
}

impl Wave {
    pub fn new(size: usize, garbage: &mut Rng) -> Self {
        Self {
            size,
            group: 0,
            first_thread: 0,
            pc: 0,
            state: State::Running,
            signals: 0,
            waits: 0,
            sgprs: std::array::from_fn(|_| garbage.u32(..)),
            vgprs: Vec::new(),
            scc: garbage.bool(),
            mode: 0xf0,
            index: [0; 4],
            scratch: std::array::from_fn(|_| Vec::new()),
        }
    }

    /// Makes sure that `count` vector registers exist.
    #[inline]
    pub fn reserve(&mut self, count: usize, garbage: &mut Rng) {
        if self.vgprs.len() < count {
            self.vgprs
                .resize_with(count, || std::array::from_fn(|_| garbage.u32(..)));
        }
    }

    /// The lane mask in `exec` or `vcc`.
    #[inline]
    pub fn mask(&self, register: usize) -> u64 {
        self.read(&Operand::new(Place::Scalar(register), self.size / 32), 0)
    }

    #[inline]
    pub fn exec(&self) -> u64 {
        self.mask(register::EXEC)
    }

    pub fn set_exec(&mut self, mask: u64) {
        self.write(
            &Operand::new(Place::Scalar(register::EXEC), self.size / 32),
            0,
            mask,
        );
    }

    pub fn all_lanes(&self) -> u64 {
        ones(self.size as u32)
    }

    pub fn flushes_f32(&self) -> bool {
        self.mode & 0x30 == 0
    }

    /// The first one or two registers of an operand, as a lane sees them.
    #[inline]
    pub fn read(&self, operand: &Operand, lane: usize) -> u64 {
        let join = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        match (operand.place, operand.count) {
            (Place::Scalar(r), 1) => self.sgprs[r].into(),
            (Place::Scalar(r), _) => join(self.sgprs[r], self.sgprs[r + 1]),
            (Place::Vector(r), 1) => self.vgprs[r][lane].into(),
            (Place::Vector(r), _) => join(self.vgprs[r][lane], self.vgprs[r + 1][lane]),
            (Place::Integer(value), _) => value as u64,
            (Place::Float(x), _) => (x as f32).to_bits().into(),
            (Place::Scc, _) => self.scc.into(),
            (Place::Lane, _) => lane as u64,
            (Place::Nothing, _) => 0,
        }
    }

    /// Writes the first one or two registers of an operand.
    #[inline]
    pub fn write(&mut self, operand: &Operand, lane: usize, value: u64) {
        for (index, word) in [value, value >> 32]
            .into_iter()
            .enumerate()
            .take(operand.count)
        {
            match operand.place {
                Place::Scalar(r) => self.sgprs[r + index] = word as u32,
                Place::Vector(r) => self.vgprs[r + index][lane] = word as u32,
                _ => {}
            }
        }
    }
}
