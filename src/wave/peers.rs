//! Groups of any shape: each lane holds the mask of its own group, its *peers*.

use super::groups::Tally;
use super::{Groups, Math, Sums, Wave};
use crate::llvm::{IntPredicate, Opcode, Value};
use crate::plan::Tiling;

pub struct Peers<'b> {
    wave: Wave<'b>,
    mask: Value,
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
        if (scanned || used) && reach < wave.target.lanes {
            mask = wave.build.and(mask, wave.tile(reach - 1));
        }
        Self {
            wave,
            mask,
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

    /// The gather addresses of the first peer, and of the one before this lane. The first links to
    /// itself.
    fn links(&self) -> [Value; 2] {
        let (wave, build) = (self.wave, self.wave.build);
        let below = build.and(
            self.mask,
            build.not(wave.shift(Opcode::Shl, wave.mask(u64::MAX), wave.lane())),
        );
        let [first, previous] = [wave.lowest(self.mask), wave.highest(below)]
            .map(|lane| build.binary_with(Opcode::Shl, lane, 2));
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
            .compare_with(IntPredicate::EQ, self.wave.rank(self.mask), 0)
    }

    fn tally(&self) -> Tally {
        let tally = self.wave.tally(self.mask);
        self.full_span().map_or(tally, |span| Tally {
            all: self.wave.build.i32(span + 1),
            ..tally
        })
    }

    fn tally_among(&self, mask: Value) -> Option<Tally> {
        Some(self.wave.tally(self.wave.build.and(self.mask, mask)))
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
        wave.gather(
            value,
            if self.led_by_last {
                wave.highest(self.mask)
            } else {
                wave.lowest(self.mask)
            },
        )
    }
}

impl Wave<'_> {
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
