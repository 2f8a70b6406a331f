//! Finds the atomics that can accumulate in a register, and happen once after their loop.

use std::collections::{HashMap, HashSet};

use super::Survey;
use super::motion::{Carry, Crossing, crossing};
use super::quads::precede_derivatives;
use crate::llvm::{Block, Convention, Loop, Opcode, Value};
use crate::site::Site;

/// A loop with more distinct accesses than this is not examined, to bound the alias queries.
const MAX_ACCESSES: usize = 128;
/// Nor are more loops than this in one function: each may cost scalar evolution a walk back through
/// all those before it.
const MAX_LOOPS: usize = 64;
/// Each accumulator holds a register throughout its loop.
const MAX_ACCUMULATORS: usize = 16;
/// Each exit gets a copy of the atomics.
const MAX_EXITS: usize = 4;

/// Like atomics on one address, which does not change in their loop.
pub struct Accumulator {
    pub sites: Vec<Site>,
    /// Recomputes the address after the loop.
    pub address: Vec<Carry>,
}

pub struct Accumulation {
    pub around: Loop,
    pub accumulators: Vec<Accumulator>,
}

/// The accesses of a loop that atomics may leave, each with its site if it is an admitted atomic.
type Accesses = Option<Vec<(Value, Option<Site>)>>;

impl Survey<'_> {
    /// Takes each of `sites` out of as many loops as it can leave.
    pub fn accumulations(&self, sites: &[Site]) -> Vec<Accumulation> {
        // Moving a write would move the point at which helper lanes go off and on again.
        let atomics = || sites.iter().map(|site| site.instruction).collect();
        if self.function.convention() == Convention::PixelShader
            && precede_derivatives(self.function, atomics())
        {
            return Vec::new();
        }
        let mut accesses: HashMap<Loop, Accesses> = HashMap::new();
        let mut found: Vec<Accumulation> = Vec::new();
        let mut positions: HashMap<Loop, usize> = HashMap::new();
        for site in sites
            .iter()
            .filter(|site| site.is_movable() && site.operator.commutes())
        {
            let Some(innermost) = self.function.loop_of(site.instruction.parent()) else {
                continue;
            };
            if !self.regroups_freely(site) || self.is_irreducible() {
                continue;
            }
            let leavable = innermost.outwards().map_while(|around| {
                let address = self.invariant_address(site, around)?;
                if accesses.len() >= MAX_LOOPS && !accesses.contains_key(&around) {
                    return None;
                }
                let others = accesses
                    .entry(around)
                    .or_insert_with(|| self.accesses(around))
                    .as_ref()?;
                let passes = |(other, other_site): &(Value, Option<Site>)| {
                    other_site
                        .as_ref()
                        .is_some_and(|other| self.commute(site, other))
                        || !self.function.may_alias(site.instruction, *other)
                };
                others.iter().all(passes).then_some((around, address))
            });
            let Some((around, address)) = leavable.last() else {
                continue;
            };
            let position = *positions.entry(around).or_insert_with(|| {
                found.push(Accumulation {
                    around,
                    accumulators: Vec::new(),
                });
                found.len() - 1
            });
            let accumulators = &mut found[position].accumulators;
            let shares = |accumulator: &Accumulator| {
                let first = &accumulator.sites[0];
                first.address_operands() == site.address_operands() && first.is_like(site)
            };
            match accumulators.iter().position(shares) {
                Some(shared) => accumulators[shared].sites.push(site.clone()),
                None => accumulators.push(Accumulator {
                    sites: vec![site.clone()],
                    address,
                }),
            }
        }
        found.retain(|accumulation| accumulation.accumulators.len() <= MAX_ACCUMULATORS);
        found
    }

    fn invariant_address(&self, site: &Site, around: Loop) -> Option<Vec<Carry>> {
        let mut steps = Vec::new();
        for operand in site.address_operands() {
            self.carry(operand, &|value| !around.defines(value), &mut steps);
        }
        steps
            .iter()
            .all(|step| matches!(step, Carry::Recompute(_)))
            .then_some(steps)
    }

    /// Whether a loop without synchronisation ends: it is counted, or must make progress and has an
    /// exit that a trip can change. Without one it is a deliberate spin.
    fn must_end(&self, tested: Loop) -> bool {
        let varies = |&(from, _): &(Block, Block)| tested.defines(from.terminator().operand(0));
        let exits = tested.exits();
        !exits.is_empty()
            && ((tested.must_progress() && exits.iter().any(varies))
                || self.function.is_counted(tested))
    }

    pub(super) fn heads_no_endless_loop(&self, block: Block) -> bool {
        let headed = self
            .function
            .loop_of(block)
            .filter(|around| around.header() == block);
        headed.is_none_or(|around| self.must_end(around))
    }

    /// `None` if no atomic may leave the loop.
    fn accesses(&self, around: Loop) -> Accesses {
        let blocks = around.blocks();
        let (mut accesses, mut seen) = (Vec::new(), HashSet::new());
        for instruction in blocks.iter().copied().flat_map(Block::instructions) {
            match crossing(instruction) {
                Crossing::Free => continue,
                Crossing::Never => return None,
                Crossing::UnlessAliased => {}
            }
            let site = self.admit(instruction).ok();
            let repeated = site.as_ref().is_some_and(|site| {
                !seen.insert((site.address_operands(), site.operator.name, site.number))
            });
            if !repeated {
                accesses.push((instruction, site));
            }
            if accesses.len() > MAX_ACCESSES {
                return None;
            }
        }
        let ends = |&block: &Block| {
            matches!(block.terminator().opcode(), Opcode::Br | Opcode::Switch)
                && self.heads_no_endless_loop(block)
        };
        let exits: HashSet<Block> = around.exits().into_iter().map(|(_, to)| to).collect();
        (exits.len() <= MAX_EXITS && blocks.iter().all(ends)).then_some(accesses)
    }
}
