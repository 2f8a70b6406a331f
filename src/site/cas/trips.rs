//! Walks a compare-and-swap loop once for each way that an attempt can end, to see where it leads.

use std::collections::HashMap;

use super::{CasLoop, MAX_BLOCKS, Operand, against, reads_cell, uncast};
use crate::llvm::{self, Block, Loop, Opcode, Value};

/// How one attempt ends.
#[derive(Clone, Copy, PartialEq)]
enum Attempt {
    Succeeds,
    Fails,
    /// It fails, and finds a value that the guard rejects.
    Loses,
}

impl CasLoop {
    /// Checks where each kind of attempt leads, and finds the branches that no longer vary.
    pub(super) fn decide(&self, retry: Loop) -> Option<Vec<(Block, bool)>> {
        let (_, repeats) = self.walk(retry, Attempt::Fails)?;
        let (mut taken, stays) = self.walk(retry, Attempt::Succeeds)?;
        // A loop that expects anything but what it has just read is waiting for something.
        let is_fresh = |value: Value| {
            self.found.contains(&uncast(value))
                || (self.guard.is_none() && reads_cell(uncast(value), self.cmpxchg))
        };
        let follows_memory = self.seen.opcode() != Opcode::Phi
            || self
                .seen
                .incoming()
                .all(|(value, from)| !retry.contains(from) || is_fresh(value));
        if !repeats || stays || !follows_memory {
            return None;
        }
        if self.guard.is_some() {
            let (lost, stays) = self.walk(retry, Attempt::Loses)?;
            if stays {
                return None;
            }
            taken.extend(lost);
        }
        let mut decided = Vec::new();
        for &(block, way) in &taken {
            if !taken.contains(&(block, !way)) && !decided.contains(&(block, way)) {
                decided.push((block, way));
            }
        }
        Some(decided)
    }

    /// Follows one trip. Returns the way that each branch goes, and whether another trip follows.
    fn walk(&self, retry: Loop, attempt: Attempt) -> Option<(Vec<(Block, bool)>, bool)> {
        let (mut block, mut taken, mut phis) = (self.cmpxchg.parent(), Vec::new(), HashMap::new());
        for _ in 0..MAX_BLOCKS {
            let way = match block.condition() {
                Some(condition) => Some(self.truth(condition, attempt, &phis, 4)?),
                None => None,
            };
            taken.extend(way.map(|way| (block, way)));
            let next = block.successors()[usize::from(way == Some(false))];
            if next == retry.header() || !retry.contains(next) {
                return Some((taken, next == retry.header()));
            }
            for phi in next.phis() {
                phis.insert(phi, phi.incoming().find(|&(_, from)| from == block)?.0);
            }
            block = next;
        }
        None
    }

    fn truth(
        &self,
        condition: Value,
        attempt: Attempt,
        phis: &HashMap<Value, Value>,
        depth: u32,
    ) -> Option<bool> {
        if let Some(&(_, means_success)) = self.outcomes.iter().find(|(test, _)| *test == condition)
        {
            return Some(means_success == (attempt == Attempt::Succeeds));
        }
        if condition.is_constant() {
            return condition.unsigned().map(|bit| bit != 0);
        }
        let of = |value| self.truth(value, attempt, phis, depth.checked_sub(1)?);
        let operand = |index| of(condition.operand(index));
        match condition.opcode() {
            Opcode::Phi => of(*phis.get(&condition)?),
            Opcode::Xor => Some(operand(0)? ^ operand(1)?),
            Opcode::And => Some(operand(0)? & operand(1)?),
            Opcode::Or => Some(operand(0)? | operand(1)?),
            Opcode::Select => operand(if operand(0)? { 1 } else { 2 }),
            _ => {
                let (Some(guard), Operand::Value(value)) = (self.guard, self.operand) else {
                    return None;
                };
                let (predicate, _) =
                    against(condition, value).filter(|(_, left)| self.found.contains(left))?;
                let same = predicate == guard.predicate;
                (same || predicate == llvm::inverse(guard.predicate))
                    .then_some(same != (attempt == Attempt::Loses))
            }
        }
    }
}
