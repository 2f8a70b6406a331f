//! Compares the keys of lanes: probes that decide whether grouping pays, and the grouping itself.

use super::{Groups, Peers, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::plan::{Probe, Tiling};

/// A key, with what has been found out about it on the way to the builder's position. A copy goes
/// down each branch.
#[derive(Clone)]
pub struct Keys<'b> {
    wave: Wave<'b>,
    /// Each word, with its bits that may differ between lanes.
    words: Vec<(Value, u32)>,
    /// The lanes whose digest is that of the lane before.
    repeats: Option<Value>,
    /// The lanes that the probe counted.
    suspects: Option<Value>,
    /// The first key that peeling takes: whether this lane has it, and the lanes that do.
    heaviest: Option<(Value, Value)>,
}

impl<'b> Keys<'b> {
    /// `parts` are values, with their bits that may differ between lanes.
    pub fn new(wave: Wave<'b>, parts: impl Iterator<Item = (Value, u64)>) -> Self {
        let split = |(value, unknown): (Value, u64)| {
            wave.words(wave.build.freeze(value))
                .into_iter()
                .zip([unknown as u32, (unknown >> 32) as u32])
        };
        let words = parts
            .flat_map(split)
            .filter(|&(_, unknown)| unknown != 0)
            .collect();
        Self {
            wave,
            words,
            repeats: None,
            suspects: None,
            heaviest: None,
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
        let repeats = self
            .repeats
            .unwrap_or_else(|| self.digest_equals(|digest| wave.previous(digest)));
        self.repeats = Some(repeats);
        let more = match probe {
            Probe::Previous => {
                self.suspects.get_or_insert(repeats);
                return repeats;
            }
            Probe::OrOpposite => self.digest_equals(|digest| wave.opposite(digest)),
            Probe::OrFirst => self.digest_equals(|digest| wave.read_first(digest)),
        };
        *self.suspects.insert(wave.build.or(repeats, more))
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
        let in_order = build.or(self.repeats(tiling.span + 1), firsts);
        build.compare_with(IntPredicate::EQ, in_order, u64::MAX)
    }

    /// Each lane's peers: those that no ballot of a key bit tells apart from it.
    pub fn matched(&self) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let bits = self.words.iter().flat_map(|&(word, unknown)| {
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

    /// Whether this lane has the key of the lowest of `candidates`, and the lanes that do. Without
    /// a candidate that is some key, or none: a group all the same.
    fn key_of_lowest(&self, candidates: Value) -> (Value, Value) {
        let (wave, build) = (self.wave, self.wave.build);
        let lane = wave.lowest(build.or(candidates, wave.mask(1 << (wave.target.lanes - 1))));
        let same = self.equals(|word| build.freeze(wave.read_lane(word, lane)));
        (same, wave.ballot(same))
    }

    fn candidates(&self) -> Value {
        self.suspects.unwrap_or_else(|| self.wave.active())
    }

    /// The lanes that have the key which peeling takes first.
    pub fn heaviest(&mut self) -> Value {
        let heaviest = self
            .heaviest
            .unwrap_or_else(|| self.key_of_lowest(self.candidates()));
        self.heaviest.insert(heaviest).1
    }

    /// Each lane's peers: all with its key if one of the `rounds` takes that, else itself alone.
    /// When the probe's suspects run out, the last lanes serve: they too favour the heavy keys.
    pub fn peeled(&mut self, rounds: u32) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        self.heaviest();
        let spare = wave.active_where(|lane| lane >= wave.target.lanes - 8);
        let mut candidates = build.or(self.candidates(), spare);
        let mut peers = wave.shift(Opcode::Shl, wave.mask(1), wave.lane());
        let mut first = self.heaviest;
        for _ in 0..rounds {
            let (same, lanes) = first
                .take()
                .unwrap_or_else(|| self.key_of_lowest(candidates));
            peers = build.select(same, lanes, peers);
            candidates = build.and(candidates, build.not(lanes));
        }
        peers
    }
}
