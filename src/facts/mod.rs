//! Gathers what the planner and the rewrites need to know about a function's atomics. It never
//! edits, and a [`Survey`] is stale after the first edit.

mod activity;
mod address;
mod key;
pub mod loops;
mod motion;
pub mod neighbours;
mod operand;
mod partial;
mod quads;
pub mod relay;
mod spread;

use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};

pub use activity::launched_lanes;
pub use address::Form;
pub use key::Key;
pub use motion::Carry;
pub use operand::Operand;
pub use partial::partly_defined;
pub use quads::wakes_stale_helpers;

use crate::llvm::{self, Block, Convention, Function, Opcode, Value};
use crate::operator::{Float, Ordering};
use crate::options::{Fp, Options};
use crate::plan::{self, Activity, Price, Spread, Traits, WholeWave};
use crate::remark::Reason;
use crate::site::{Memory, Site};
use crate::target::Target;

pub struct Survey<'f> {
    pub function: &'f Function<'f>,
    pub target: Target,
    options: &'f Options,
    /// The workgroup's extent in x, if the function requires one.
    row_length: Option<u32>,
    irreducible: OnceCell<bool>,
    has_variables: OnceCell<bool>,
    has_unordered: OnceCell<bool>,
    /// The objects that the function loads from.
    loaded: OnceCell<HashSet<Value>>,
    partial: OnceCell<HashSet<Value>>,
    /// The instructions that the back end runs with every lane switched on.
    whole_wave: OnceCell<HashSet<Value>>,
    quiet_exit: OnceCell<Option<Value>>,
    last_expansion: RefCell<Option<(Site, bool)>>,
    spreads: RefCell<HashMap<Value, Spread>>,
    activities: RefCell<HashMap<Block, Activity>>,
}

impl<'f> Survey<'f> {
    pub fn new(function: &'f Function<'f>, target: Target, options: &'f Options) -> Self {
        let required = function.required_workgroup();
        Self {
            function,
            target,
            options,
            row_length: required
                .first()
                .and_then(|&x| u32::try_from(x).ok())
                .filter(|&x| x > 0),
            irreducible: OnceCell::new(),
            has_variables: OnceCell::new(),
            has_unordered: OnceCell::new(),
            loaded: OnceCell::new(),
            partial: OnceCell::new(),
            whole_wave: OnceCell::new(),
            quiet_exit: OnceCell::new(),
            last_expansion: RefCell::default(),
            spreads: RefCell::default(),
            activities: RefCell::default(),
        }
    }

    /// Reads `instruction` as an atomic that may be rewritten.
    pub fn admit(&self, instruction: Value) -> Result<Site, Reason> {
        if !self.function.is_reachable(instruction.parent()) {
            return Err(Reason::Unreachable);
        }
        let site = Site::parse(instruction)?;
        if self.is_beyond_back_end(&site) {
            return Err(Reason::Type);
        }
        let identity = site.operator.identity.filter(|_| !site.operator.is_float());
        let traits = Traits {
            operator: site.operator,
            volatile: site.volatile,
            strictfp: self.function.has_attribute("strictfp"),
            privacy: site.privacy(self.function),
            adds_lane_number: site.adds_lane_number(self.function),
            feeds_whole_wave: self.feeds_whole_wave(instruction),
            only_reads: identity.is_some_and(|identity| {
                site.value().unsigned() == Some(identity.bits(site.number.bits()))
            }),
        };
        plan::admit(&traits, self.target, self.options)?;
        Ok(site)
    }

    pub fn feeds_whole_wave(&self, instruction: Value) -> bool {
        instruction.is_used()
            && self
                .whole_wave
                .get_or_init(|| whole_wave(self.function))
                .contains(&instruction)
    }

    pub fn is_irreducible(&self) -> bool {
        *self
            .irreducible
            .get_or_init(|| self.function.is_irreducible())
    }

    /// Whether this LLVM compiles `site` only as it stands.
    fn is_beyond_back_end(&self, site: &Site) -> bool {
        let value = site.value();
        let converts_flag =
            matches!(value.opcode(), Opcode::UIToFP | Opcode::SIToFP) && value.operand(0).is_flag();
        match site.number.float() {
            Some(Float::Half) => !self.target.has_dpp() && !llvm::FREEZES_ANY_HALF,
            Some(Float::Brain) => converts_flag && !llvm::CONVERTS_FLAG_TO_BFLOAT,
            _ => false,
        }
    }

    pub fn whole_wave_mode(&self) -> WholeWave {
        match (
            *self
                .has_variables
                .get_or_init(|| self.function.describes_variables()),
            self.is_callable(),
        ) {
            (true, _) => WholeWave::Unsafe,
            (false, true) => WholeWave::Costly,
            (false, false) => WholeWave::Free,
        }
    }

    /// Whether every lane has `value`, if LLVM calls it uniform.
    fn is_everywhere(&self, value: Value) -> bool {
        value.block().is_none()
            || !self
                .partial
                .get_or_init(|| partly_defined(self.function))
                .contains(&value)
    }

    /// The fences that lanes need when they skip `site`. Even a relaxed atomic is ordered with its
    /// thread's `unordered` accesses, which LLVM would otherwise forward past it. Plain loads of its
    /// object are a race, but a common one, so they too see their thread's atomic.
    fn fences(&self, site: &Site) -> Ordering {
        let unordered = *self
            .has_unordered
            .get_or_init(|| self.function.instructions().any(Value::is_unordered));
        let object = |access: Value| access.operand(0).underlying_object();
        let loaded = self.loaded.get_or_init(|| {
            let is_load = |instruction: &Value| instruction.opcode() == Opcode::Load;
            self.function
                .instructions()
                .filter(is_load)
                .map(object)
                .collect()
        });
        let reloaded = site.instruction.opcode() == Opcode::AtomicRmw
            && loaded.contains(&object(site.instruction));
        Ordering {
            acquires: site.ordering.acquires || unordered || reloaded,
            releases: site.ordering.releases || unordered,
        }
    }

    pub fn is_once_in_shader(&self, block: Block) -> bool {
        !matches!(
            self.function.convention(),
            Convention::Kernel | Convention::Callable
        ) && self.function.loop_of(block).is_none()
    }

    fn is_callable(&self) -> bool {
        self.function.convention() == Convention::Callable
    }

    fn price(&self, site: &Site) -> Price {
        let expands = || site.number.bits() < 32 || self.becomes_cas_loop(site);
        match site.memory {
            _ if site.instruction.opcode() == Opcode::AtomicRmw && expands() => Price::CasLoop,
            Memory::Lds => Price::Lds,
            _ => Price::Memory,
        }
    }

    /// Asking the back end is slow, and neighbours are mostly alike.
    fn becomes_cas_loop(&self, site: &Site) -> bool {
        let mut last = self.last_expansion.borrow_mut();
        let applies =
            |(asked, _): &(Site, bool)| asked.is_like(site) && asked.is_used() == site.is_used();
        let known = last.take().filter(applies);
        let ask = || {
            (
                site.clone(),
                self.function.becomes_cas_loop(site.instruction),
            )
        };
        last.insert(known.unwrap_or_else(ask)).1
    }

    /// Whether a sum may be regrouped in any way: with the thread's own other atomics, and also
    /// where that overflows.
    fn regroups_freely(&self, site: &Site) -> bool {
        !site.operator.rounds() || self.options.fp == Fp::Fast || site.value().flags().reassoc
    }

    /// Whether `value` is an instruction whose operands, where uniform to it, are uniform in
    /// `block` too. That fails if lanes leave a loop around it on different trips.
    fn sees_through(&self, value: Value, block: Block) -> bool {
        value.block().is_some_and(|home| {
            home == block
                || (!self.is_irreducible()
                    && self
                        .function
                        .loop_of(home)
                        .is_none_or(|around| around.contains(block)))
        })
    }
}

/// Whether the back end switches on further lanes to compute `value`.
pub fn changes_mode(value: &Value) -> bool {
    value.opcode() == Opcode::Call
        && matches!(
            value.intrinsic(),
            "llvm.amdgcn.strict.wwm" | "llvm.amdgcn.wwm" | "llvm.amdgcn.strict.wqm"
        )
}

/// Whole-wave mode spreads back from its markers, as far as a `set.inactive`.
fn whole_wave(function: &Function) -> HashSet<Value> {
    let mut pending: Vec<Value> = function.instructions().filter(changes_mode).collect();
    let mut reached = HashSet::new();
    while let Some(value) = pending.pop() {
        if value.block().is_some() && reached.insert(value) {
            let guarded = usize::from(value.intrinsic() == "llvm.amdgcn.set.inactive");
            pending.extend(value.operands().skip(guarded));
        }
    }
    reached
}
