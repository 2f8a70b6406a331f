//! Finds an atomic's key: the narrowest values such that lanes with equal keys have equal addresses.

use super::{Survey, spread};
use crate::llvm::{Block, Opcode, Value};
use crate::plan::Spread;
use crate::site::Site;

const DEPTH: u32 = 12;
const MAX_WORDS: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub value: Value,
    /// The bits that may differ between lanes.
    pub unknown: u64,
}

impl Part {
    pub fn words(self) -> u32 {
        if self.unknown >> 32 == 0 { 1 } else { 2 }
    }
}

/// No parts means a uniform address.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Key {
    pub parts: Vec<Part>,
}

impl Key {
    pub fn unknown_bits(&self) -> u32 {
        self.parts
            .iter()
            .map(|part| part.unknown.count_ones())
            .sum()
    }
}

impl Survey<'_> {
    /// How the address of `site` varies, and its key unless that is too wide.
    pub(super) fn address_key(&self, site: &Site) -> (Spread, Option<Key>) {
        let atomic = site.instruction;
        let spreads = site.address.clone().map(|index| self.spread(atomic, index));
        let spread = spreads.fold(Spread::Uniform, spread::sum);
        let key_within = |depth| {
            let mut key = Key::default();
            for index in site.address.clone() {
                self.collect(atomic, index, atomic.parent(), depth, &mut key)?;
            }
            (key.parts.iter().map(|part| part.words()).sum::<u32>() <= MAX_WORDS).then_some(key)
        };
        let key = key_within(DEPTH).or_else(|| key_within(0));
        (
            spread,
            key.filter(|key| key.parts.is_empty() == (spread == Spread::Uniform)),
        )
    }

    /// Adds what decides an operand of `user`, looking through steps that keep values apart.
    fn collect(
        &self,
        user: Value,
        operand: u32,
        block: Block,
        depth: u32,
        key: &mut Key,
    ) -> Option<()> {
        use Opcode::*;
        if self.function.is_uniform_use(user, operand) {
            return Some(());
        }
        let value = user.operand(operand);
        let uniform = |index| self.function.is_uniform_use(value, index);
        let chooses = |index| uniform(index) || value.operand(index).opcode() == Select;
        let transparent = depth > 0
            && self.sees_through(value, block)
            && match value.opcode() {
                Gep | ZExt | SExt | AddrSpaceCast | IntToPtr => true,
                Add | Sub | Xor | Mul => uniform(0) || uniform(1),
                Shl => uniform(1),
                Or => value.flags().disjoint && (uniform(0) || uniform(1)),
                Select => chooses(1) && chooses(2),
                _ => false,
            };
        if transparent {
            let deeper = if value.opcode() == Select {
                depth / 2
            } else {
                depth - 1
            };
            return (0..value.operand_count())
                .try_for_each(|index| self.collect(value, index, block, deeper, key));
        }
        let bits = value.ty().register_bits()?;
        let known = self.function.unknown_and_set_bits(value);
        let unknown = known.map_or(u64::MAX >> (64 - bits), |(unknown, _)| unknown.max(1));
        let part = Part { value, unknown };
        if !key.parts.contains(&part) {
            key.parts.push(part);
        }
        Some(())
    }
}
