//! The facts that a plan is chosen from.

use crate::operator::{Number, Operator};

/// How a value is expected to vary across the lanes of a wave.
///
/// Only `Uniform` is proven. The rest are guesses from the shape of the code: they choose between
/// plans that are all right, and a plan that rests on one tests it at run time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    Uniform,
    /// Computed from the arguments of a callable function, which are often uniform in fact.
    Argument,
    /// Different in every lane; `consecutive` if it is the lane's number plus something uniform.
    Distinct {
        consecutive: bool,
    },
    /// The same within blocks of this many consecutive lanes, as `tid / k` is.
    Blocks(Option<u32>),
    /// Repeats after this many lanes, as `tid % k` does.
    Cyclic(Option<u32>),
    Unknown,
}

/// Which lanes are expected to be active.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mask {
    /// All of them, or a stretch without gaps.
    Solid,
    /// There are gaps, but the number of lanes is known.
    Gapped,
    /// It depends on data.
    Unpredictable,
}

/// A guess at the lanes that execute a block together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Activity {
    /// At most this many.
    pub lanes: u32,
    pub mask: Mask,
}

/// What an atomic costs, by how it is executed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Price {
    Lds,
    Memory,
    /// The back end makes it a compare-and-swap loop.
    CasLoop,
}

/// Whether a pointer names private memory, which is another cell in every lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Privacy {
    Shared,
    Unknown,
    Private,
}

/// What whole-wave mode would mean for a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WholeWave {
    Free,
    /// It is not an entry point, so it would save and restore the mode's registers on every call.
    Costly,
    /// It describes variables to a debugger, and the back end crashes where that meets the mode.
    Unsafe,
}

/// How an atomic's value differs between lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Values {
    Uniform,
    /// Each lane has one of two uniform values.
    Either,
    PerLane,
}

#[derive(Clone, Copy, Debug)]
pub struct Atomic {
    pub operator: &'static Operator,
    pub number: Number,
    pub price: Price,
    pub values: Values,
    pub used: bool,
    pub volatile: bool,
}

impl Atomic {
    /// Whether combining takes more than counting lanes. An exchange whose result is unused needs
    /// nothing: any one lane can go last.
    pub fn needs_scan(&self) -> bool {
        self.values == Values::PerLane && (self.used || self.operator.commutes())
    }
}

/// Neighbouring atomics whose addresses depend on one *key*: the values that differ between lanes.
#[derive(Clone, Copy, Debug)]
pub struct Situation<'a> {
    pub atomics: &'a [Atomic],
    /// Sets of atomics that one instruction could issue. Either each atomic is in one, or there
    /// are none.
    pub packs: &'a [Vec<usize>],
    /// Of the addresses.
    pub spread: Spread,
    /// The bits of the key that are not known, or `None` if it is too wide to compare.
    pub key_bits: Option<u32>,
    pub activity: Activity,
    pub whole_wave: WholeWave,
    pub maybe_private: bool,
    /// The atomics could move to a later block, where the wave is expected to be whole.
    pub can_sink: bool,
    /// One thread could perform the atomics for its workgroup, and some are compare-and-swap loops.
    pub can_relay: bool,
    /// The function has so many atomics that code size matters more than the rarer cases.
    pub lean: bool,
    /// The atomics are in a shader, and in none of its loops. A driver compiles that while a game
    /// runs, so a second path is not worth the few instructions that it would save a wave.
    pub once_in_shader: bool,
}
