//! Groups of any shape: each lane holds the mask of its own group, its *peers*.

use super::groups::Tally;
use super::{Groups, Math, Sums, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::plan::Tiling;

const HALF: u32 = 32;

pub struct Peers<'b> {
    wave: Wave<'b>,
    mask: Value,
    /// The same; or where groups are split between the halves of a wave, just this half's word.
    own: Value,
    /// A scan leaves the total in the last lane. Otherwise the first is cheaper to find.
    led_by_last: bool,
    /// The groups are these tiles, and are reduced by a butterfly.
    tiling: Option<Tiling>,
}

impl<'b> Peers<'b> {
    /// `scanned` and `used` tell whether some atomic needs a scan, or its result. Lanes then fetch
    /// from their peers, so a group splits where that does not reach.
    pub fn new(wave: Wave<'b>, mut mask: Value, scanned: bool, used: bool) -> Self {
        let reach = wave.target.gather_reach;
        let mut own = mask;
        if (scanned || used) && reach < wave.target.lanes {
            own = wave.own_half(mask);
            mask = wave.build.and(mask, wave.tile(reach - 1));
        }
        Self {
            wave,
            mask,
            own,
            led_by_last: scanned,
            tiling: None,
        }
    }

    /// Tiles that are reduced without a scan, for results that are not used.
    pub fn tiles(wave: Wave<'b>, tiling: Tiling) -> Self {
        let tile = wave.tile(tiling.span);
        let mask = if tiling.full {
            tile
        } else {
            wave.build.and(tile, wave.active())
        };
        Self {
            wave,
            mask,
            own: mask,
            led_by_last: false,
            tiling: Some(tiling),
        }
    }

    pub fn mask(&self) -> Value {
        self.mask
    }

    fn full_span(&self) -> Option<u32> {
        self.tiling
            .filter(|tiling| tiling.full)
            .map(|tiling| tiling.span)
    }

    fn is_halved(&self) -> bool {
        self.own.ty() != self.mask.ty()
    }

    /// The lanes of `peers`, which is a part of [`Self::own`], that are below this one.
    fn below(&self, peers: Value) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let mut bit = wave.lane();
        if self.is_halved() {
            bit = build.binary_with(Opcode::And, bit, (HALF - 1).into());
        }
        build.and(
            peers,
            build.not(wave.shift(Opcode::Shl, peers.ty().int(u64::MAX), bit)),
        )
    }

    /// The gather address of the lane that a bit of [`Self::own`] stands for.
    fn address(&self, mut bit: Value) -> Value {
        let build = self.wave.build;
        if self.is_halved() {
            bit = build.or(
                bit,
                build.binary_with(Opcode::And, self.wave.lane(), HALF.into()),
            );
        }
        build.binary_with(Opcode::Shl, bit, 2)
    }

    fn tally_of(&self, peers: Value) -> Tally {
        if !self.is_halved() {
            return self.wave.tally(peers);
        }
        Tally {
            all: self.wave.count(peers),
            before: self.wave.count(self.below(peers)),
        }
    }

    /// The gather addresses of the first peer, and of the one before this lane. The first links to
    /// itself.
    fn links(&self) -> [Value; 2] {
        let (wave, build) = (self.wave, self.wave.build);
        let [first, previous] = [wave.lowest(self.own), wave.highest(self.below(self.own))]
            .map(|bit| self.address(bit));
        [first, build.select(self.is_first(), first, previous)]
    }
}

impl Groups for Peers<'_> {
    fn leaders(&self) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        if let Some(span) = self.full_span() {
            return wave.active_where(|lane| lane & span == 0);
        }
        let Tally { all, before } = self.tally();
        let is_last = || {
            build.compare(
                IntPredicate::EQ,
                build.binary_with(Opcode::Add, before, 1),
                all,
            )
        };
        wave.ballot(if self.led_by_last {
            is_last()
        } else {
            self.is_first()
        })
    }

    fn is_first(&self) -> Value {
        self.wave
            .build
            .compare_with(IntPredicate::EQ, self.tally_of(self.own).before, 0)
    }

    fn tally(&self) -> Tally {
        let tally = self.tally_of(self.own);
        self.full_span().map_or(tally, |span| Tally {
            all: self.wave.build.i32(span + 1),
            ..tally
        })
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        let mask = if self.is_halved() {
            self.wave.own_half(mask)
        } else {
            mask
        };
        Some(self.tally_of(self.wave.build.and(self.own, mask)))
    }

    /// Pointer jumping: each trip doubles the number of earlier peers that a lane has summed. The
    /// first lane has none, so a link that has reached it adds nothing more.
    fn scan(&self, math: Math, term: Value, used: bool) -> Sums {
        let (wave, build) = (self.wave, self.wave.build);
        if let Some(Tiling { span, full, .. }) = self.tiling {
            return Sums {
                total: wave.reduce_tiles(math, term, span, full),
                before: None,
            };
        }
        let [first, link] = self.links();
        let previous = wave.gather_at(term, link);
        if !math.operator.commutes() {
            return Sums {
                total: term,
                before: used.then_some(previous),
            };
        }
        let start = [
            build.select(self.is_first(), math.identity(), previous),
            link,
        ];
        let [before, _] = build.repeat(start, |[sum, link]| {
            let (further, next) = (wave.gather_at(sum, link), wave.gather_at(link, link));
            let is_done = build.compare(IntPredicate::EQ, next, first);
            (
                [math.combine(further, sum), next],
                build.not(wave.all(is_done)),
            )
        });
        Sums {
            total: math.combine(before, term),
            before: used.then_some(before),
        }
    }

    fn broadcast(&self, value: Value) -> Value {
        let wave = self.wave;
        let leader = if self.led_by_last {
            wave.highest(self.own)
        } else {
            wave.lowest(self.own)
        };
        wave.gather_at(value, self.address(leader))
    }
}

impl Wave<'_> {
    /// The word of a mask of 64 lanes that has this lane.
    fn own_half(self, mask: Value) -> Value {
        let words = self.words(mask);
        self.build
            .select(self.is_lane(|lane| lane >= HALF), words[1], words[0])
    }

    /// The mask of the lanes whose numbers differ from this one's only in the bits of `span`.
    fn tile(self, span: u32) -> Value {
        let first = self
            .build
            .binary_with(Opcode::And, self.lane(), (!span).into());
        self.shift(
            Opcode::Shl,
            self.mask(self.lanes_where(|lane| lane & !span == 0)),
            first,
        )
    }
}
