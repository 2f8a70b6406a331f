//! Compares the keys of lanes: probes that decide whether grouping pays, and the grouping itself.

use super::{Groups, Peers, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::plan::{Probe, Tiling};

/// Multiplying by this spreads keys that lie close together evenly over the highest bits.
const GOLDEN_RATIO: u64 = 0x9e37_79b9;

/// A key, with what has been found out about it on the way to the builder's position. A copy goes
/// down each branch.
#[derive(Clone)]
pub struct Keys<'b> {
    wave: Wave<'b>,
    /// Each word, with its bits that may differ between lanes.
    words: Vec<(Value, u32)>,
    /// The lanes whose digest is that of the lane before.
    repeats: Option<Value>,
}

impl<'b> Keys<'b> {
    /// `parts` are values, with their bits that may differ between lanes.
    pub fn new(wave: Wave<'b>, parts: impl Iterator<Item = (Value, u64)>) -> Self {
        let split = |(value, unknown): (Value, u64)| {
            wave.words(wave.freeze(value))
                .into_iter()
                .zip([unknown as u32, (unknown >> 32) as u32])
        };
        let words = parts
            .flat_map(split)
            .filter(|&(_, unknown)| unknown != 0)
            .map(|(word, unknown)| (wave.movable(word), unknown))
            .collect();
        Self {
            wave,
            words,
            repeats: None,
        }
    }

    /// Whether this lane's key equals the one that `other` fetches.
    fn equals(&self, other: impl Fn(Value) -> Value) -> Value {
        let build = self.wave.build;
        let same = self
            .words
            .iter()
            .map(|&(word, _)| build.compare(IntPredicate::EQ, other(word), word));
        same.reduce(|a, b| build.and(a, b))
            .expect("a key has a word")
    }

    /// One word that equal keys share.
    fn digest(&self) -> Value {
        let build = self.wave.build;
        let mix = |digest, word| {
            build.binary(
                Opcode::Add,
                build.binary_with(Opcode::Shl, word, 13),
                digest,
            )
        };
        self.words
            .iter()
            .map(|&(word, _)| word)
            .reduce(mix)
            .expect("a key has a word")
    }

    fn digest_equals(&self, other: impl Fn(Value) -> Value) -> Value {
        let digest = self.digest();
        self.wave.ballot(
            self.wave
                .build
                .compare(IntPredicate::EQ, other(digest), digest),
        )
    }

    /// The mask of the lanes that seem to share their key with a lane that `probe` looks at.
    pub fn probe(&mut self, probe: Probe) -> Value {
        let wave = self.wave;
        let other = match probe {
            Probe::Previous => {
                let find = || self.digest_equals(|digest| wave.previous(digest));
                let repeats = self.repeats.unwrap_or_else(find);
                return *self.repeats.insert(repeats);
            }
            Probe::First => return self.digest_equals(|digest| wave.read_first(digest)),
            Probe::OrOpposite => Wave::opposite,
            Probe::OrFirst => Wave::read_first,
        };
        let repeats = self.probe(Probe::Previous);
        wave.build
            .or(repeats, self.digest_equals(|digest| other(wave, digest)))
    }

    /// The lanes that do have the key of the lane before, if that one is active and within `reach`.
    pub fn repeats(&mut self, reach: u32) -> Value {
        if self.words.len() == 1 && reach <= self.wave.target.shift_reach() {
            return self.probe(Probe::Previous);
        }
        self.wave
            .ballot(self.equals(|word| self.wave.previous_within(word, reach)))
    }

    pub fn are_same(&self) -> Value {
        self.wave
            .all(self.equals(|word| self.wave.read_first(word)))
    }

    pub fn are_tiled(&mut self, tiling: Tiling) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        if !tiling.full {
            let tiles = Peers::tiles(wave, tiling);
            return wave.all(self.equals(|word| tiles.broadcast(word)));
        }
        let firsts = wave.active_where(|lane| lane & tiling.span == 0);
        wave.is_every_lane(build.or(self.repeats(tiling.span + 1), firsts))
    }

    /// The lanes that no ballot of one of these bits tells apart from this one.
    fn alike(&self, words: &[(Value, u32)]) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let bits = words.iter().flat_map(|&(word, unknown)| {
            (0..32)
                .filter(move |bit| unknown >> bit & 1 != 0)
                .map(move |bit| (word, bit))
        });
        let differing = bits.map(|(word, bit)| {
            let own = build.intrinsic(
                "llvm.amdgcn.sbfe",
                word.ty(),
                &[word, build.i32(bit), build.i32(1)],
            );
            let set = wave.ballot(build.compare_with(IntPredicate::NE, own, 0));
            wave.words(set)
                .into_iter()
                .map(|half| build.binary(Opcode::Xor, half, own))
                .collect::<Vec<_>>()
        });
        let differing =
            differing.reduce(|a, b| a.into_iter().zip(b).map(|(a, b)| build.or(a, b)).collect());
        let active = wave.active();
        build.and(
            active,
            build.not(wave.join(&differing.expect("a key has an unknown bit"), active.ty())),
        )
    }

    /// Each lane's peers: the lanes with its key.
    pub fn matched(&self) -> Value {
        self.alike(&self.words)
    }

    /// Each lane's peers, found by matching `bits` of a hash. Of the keys that share a hash, that of
    /// the first lane forms a group, and lanes with any other act alone.
    pub fn hashed(&self, bits: u32) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let hash = build.binary_with(Opcode::Mul, self.digest(), GOLDEN_RATIO);
        let bucket = Peers::new(
            wave,
            self.alike(&[(hash, !(u32::MAX >> bits))]),
            false,
            true,
        );
        let same = self.equals(|word| bucket.broadcast(word));
        build.select(
            same,
            build.and(bucket.mask(), wave.ballot(same)),
            wave.shift(Opcode::Shl, wave.mask(1), wave.lane()),
        )
    }
}
