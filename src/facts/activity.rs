//! Guesses which lanes execute a block, from the branches that lead to it.

use super::Survey;
use crate::llvm::{self, Block, Convention, Function, IntPredicate, Opcode, Value};
use crate::plan::{Activity, Mask, Spread};
use crate::site::Site;
use crate::target::Target;

const DEPTH: u32 = 6;

/// The most lanes that a wave of `function` starts with.
pub fn launched_lanes(function: &Function, target: Target) -> u32 {
    workgroup_limit(function).map_or(target.lanes, |limit| limit.min(target.lanes.into()) as u32)
}

/// The most threads that `function` allows in a workgroup, if it says.
pub(super) fn workgroup_limit(function: &Function) -> Option<u64> {
    let limit = function.string_attribute(c"amdgpu-flat-work-group-size");
    let limit = limit.and_then(|sizes| sizes.rsplit(',').next()?.trim().parse::<u64>().ok());
    let required = function.required_workgroup();
    let required = required.into_iter().reduce(u64::saturating_mul);
    limit.into_iter().chain(required).min()
}

impl Survey<'_> {
    /// The front end's hint, if the atomic has one, and otherwise the guess for its block.
    pub(super) fn activity_at(&self, site: &Site) -> Activity {
        let guess = self.activity(site.instruction.parent());
        match site
            .instruction
            .metadata_integers("amdgpu.expected.active.lanes")[..]
        {
            [lanes, ..] => Activity {
                lanes: lanes.min(guess.lanes.into()) as u32,
                mask: guess.mask.min(Mask::Gapped),
            },
            [] => guess,
        }
    }

    pub(super) fn activity(&self, block: Block) -> Activity {
        // Dominator chains can be long, so climb to a known block and come back down.
        let mut unknown = Vec::new();
        let mut next = Some(block);
        let mut activity = loop {
            let Some(block) = next else {
                break self.on_entry();
            };
            if let Some(&known) = self.activities.borrow().get(&block) {
                break known;
            }
            next = self.gate(block);
            unknown.push((block, next));
        };
        for (block, gate) in unknown.into_iter().rev() {
            if let Some(edge) = gate.and_then(|gate| self.along_edge(gate, block)) {
                activity = self.both(activity, edge);
            }
            self.activities.borrow_mut().insert(block, activity);
        }
        activity
    }

    /// The block whose lanes `block` has some of. Lanes that leave a loop meet again after it.
    fn gate(&self, block: Block) -> Option<Block> {
        let dominator = self.function.immediate_dominator(block)?;
        let around = self
            .function
            .loop_of(dominator)
            .into_iter()
            .flat_map(llvm::Loop::outwards);
        match around.take_while(|left| !left.contains(block)).last() {
            Some(left) => self.function.immediate_dominator(left.header()),
            None => Some(dominator),
        }
    }

    fn on_entry(&self) -> Activity {
        let function = self.function;
        let lanes = launched_lanes(function, self.target);
        let mask = if function.convention() == Convention::PixelShader {
            Mask::Gapped
        } else {
            Mask::Solid
        };
        Activity { lanes, mask }
    }

    /// The lanes that go from `gate` to `block`, if that is the only way in.
    fn along_edge(&self, gate: Block, block: Block) -> Option<Activity> {
        let successors = gate.successors();
        let position = successors
            .iter()
            .position(|&successor| successor == block)?;
        let mut entries = block
            .predecessors()
            .into_iter()
            .filter(|&from| !self.function.dominates(block, from));
        let branch = gate.terminator();
        if entries.nth(1).is_some()
            || successors.len() < 2
            || self.function.is_uniform_use(branch, 0)
        {
            return None;
        }
        match branch.opcode() {
            Opcode::Br => Some(self.lanes_where(branch, 0, position == 0, DEPTH)),
            Opcode::Switch if position > 0 => Some(self.lanes_equal(self.spread(branch, 0))),
            _ => Some(self.everyone(Mask::Unpredictable)),
        }
    }

    fn everyone(&self, mask: Mask) -> Activity {
        Activity {
            lanes: self.target.lanes,
            mask,
        }
    }

    fn both(&self, a: Activity, b: Activity) -> Activity {
        let independent = (a.mask == Mask::Gapped) != (b.mask == Mask::Gapped);
        let lanes = if independent {
            (a.lanes * b.lanes).div_ceil(self.target.lanes)
        } else {
            a.lanes.min(b.lanes)
        };
        Activity {
            lanes,
            mask: a.mask.max(b.mask),
        }
    }

    /// The lanes in which a condition, which is an operand of `user`, equals `truth`.
    fn lanes_where(&self, user: Value, operand: u32, truth: bool, depth: u32) -> Activity {
        if matches!(self.spread(user, operand), Spread::Uniform) {
            return self.everyone(Mask::Solid);
        }
        let condition = user.operand(operand);
        let part = |index, truth| self.lanes_where(condition, index, truth, depth - 1);
        let is = |index, bit| condition.operand(index).unsigned() == Some(bit);
        let joined = |other, all_hold: bool| {
            let (a, b) = (part(0, truth), part(other, truth));
            if all_hold {
                self.both(a, b)
            } else {
                Activity {
                    lanes: (a.lanes + b.lanes).min(self.target.lanes),
                    mask: a.mask.max(b.mask),
                }
            }
        };
        match condition.opcode() {
            _ if depth == 0 => self.everyone(Mask::Unpredictable),
            Opcode::Freeze => part(0, truth),
            Opcode::Xor if is(1, 1) => part(0, !truth),
            Opcode::And => joined(1, truth),
            Opcode::Or => joined(1, !truth),
            Opcode::Select if is(2, 0) => joined(1, truth),
            Opcode::Select if is(1, 1) => joined(2, !truth),
            Opcode::ICmp => self.lanes_comparing(condition, truth),
            Opcode::Call if truth && condition.intrinsic() == "llvm.amdgcn.inverse.ballot" => {
                self.lanes_in(condition.operand(0))
            }
            _ => self.everyone(Mask::Unpredictable),
        }
    }

    fn lanes_comparing(&self, comparison: Value, truth: bool) -> Activity {
        use IntPredicate::*;
        let predicate = comparison.int_predicate().unwrap_or(NE);
        let predicate = if truth {
            predicate
        } else {
            llvm::inverse(predicate)
        };
        let (spread, predicate, bound) = match [0, 1].map(|index| self.spread(comparison, index)) {
            [spread, Spread::Uniform | Spread::Argument] => {
                (spread, predicate, comparison.operand(1))
            }
            [Spread::Uniform | Spread::Argument, spread] => {
                (spread, llvm::swapped(predicate), comparison.operand(0))
            }
            _ => return self.everyone(Mask::Unpredictable),
        };
        let wave = self.target.lanes;
        let values = match (predicate, bound.signed()) {
            (ULT | SLT, Some(bound @ 1..)) => bound.min(wave.into()) as u32,
            (ULE | SLE, Some(bound @ 0..)) => bound.min(i64::from(wave) - 1) as u32 + 1,
            _ => wave,
        };
        let one_value = self.lanes_equal(spread);
        match predicate {
            EQ => one_value,
            _ => Activity {
                lanes: (one_value.lanes * values).min(wave),
                ..one_value
            },
        }
    }

    /// The lanes in which a value of this spread equals any one number.
    fn lanes_equal(&self, spread: Spread) -> Activity {
        let wave = self.target.lanes;
        match spread {
            Spread::Distinct { .. } => Activity {
                lanes: 1,
                mask: Mask::Solid,
            },
            Spread::Blocks(size) => Activity {
                lanes: size.map_or(wave, |size| size.min(wave)),
                mask: Mask::Solid,
            },
            Spread::Cyclic(Some(period)) => Activity {
                lanes: wave.div_ceil(period),
                mask: Mask::Gapped,
            },
            _ => self.everyone(Mask::Unpredictable),
        }
    }

    /// The lanes of a mask: a constant, one shifted bit, or the lowest bit of another.
    fn lanes_in(&self, mask: Value) -> Activity {
        let negates =
            |value: Value| value.opcode() == Opcode::Sub && value.operand(0).unsigned() == Some(0);
        let single = match mask.opcode() {
            Opcode::Shl => mask.operand(0).unsigned() == Some(1),
            Opcode::And => mask.operands().any(negates),
            _ => false,
        };
        match mask.unsigned().map(u64::count_ones).or(single.then_some(1)) {
            Some(lanes) => Activity {
                lanes: lanes.min(self.target.lanes),
                mask: Mask::Gapped,
            },
            None => self.everyone(Mask::Unpredictable),
        }
    }
}
