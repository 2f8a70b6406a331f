//! Plans for atomics whose address is the same in all lanes.

use super::cost::ITERATIVE_TRIP;
use super::{Atomic, Grouping, Mask, Planner, Price, Scan, Step, Test, Tiling, WholeWave};
use crate::remark::{Reason, Rewrite};

impl Planner<'_> {
    /// The fields of a [`super::Plan`]: its step, whether it sinks, and its rewrites.
    pub(super) fn one_address(&self) -> Result<(Step, bool, Vec<Rewrite>), Reason> {
        let (at, scan) = (self.at, self.scan());
        if at.activity.lanes < self.wave_break_even(scan) {
            return Err(Reason::FewLanes);
        }
        let mut rewrites: Vec<_> = at
            .atomics
            .iter()
            .map(|atomic| {
                if self.relays() {
                    Rewrite::Relayed
                } else {
                    rewrite(atomic, scan)
                }
            })
            .collect();
        let solid = at.activity.mask == Mask::Solid && at.activity.lanes == self.target.lanes;
        let sinks = !solid && at.can_sink && !at.maybe_private && self.scans();
        let full = (solid && !at.lean) || sinks || at.whole_wave != WholeWave::Free;
        // Where an exchange stays in its half, each half issues the pack, and so must reduce it all.
        let reaches = self.target.gather_reach == self.target.lanes
            || (full && at.atomics.iter().all(Atomic::needs_scan));
        if self.target.has_dpp() && reaches && !self.relays() && self.packing_pays() {
            for &index in at.packs.iter().filter(|pack| pack.len() > 1).flatten() {
                rewrites[index] = Rewrite::Packed;
            }
            let otherwise = if at.lean && !full {
                Step::Original
            } else {
                self.unpacked()
            };
            return Ok((
                Step::Pack {
                    full,
                    otherwise: Box::new(otherwise),
                },
                sinks,
                rewrites,
            ));
        }
        let hopeful = solid
            && self.auto
            && !at.lean
            && !at.once_in_shader
            && self.scans()
            && scan == Scan::Dpp
            && !self.avoids_whole_wave();
        let step = if hopeful {
            self.expecting(Test::FullWave, self.full_wave(), self.unpacked())
        } else {
            self.unpacked()
        };
        Ok((step, false, rewrites))
    }

    /// Every wave pays for two barriers, so most should come by the atomics.
    pub(super) fn relays(&self) -> bool {
        self.auto && self.at.can_relay && self.at.activity.mask != Mask::Unpredictable
    }

    /// Combines each atomic by itself, unless data has left too few lanes. Testing that costs about
    /// as much as counting them, so only a scan is worth skipping.
    fn unpacked(&self) -> Step {
        let (at, worthwhile) = (self.at, self.wave_break_even(self.scan()));
        let tests = self.auto
            && at.activity.mask == Mask::Unpredictable
            && self.scans()
            && worthwhile > 2
            && !at.atomics.iter().any(|atomic| atomic.volatile)
            && !self.avoids_whole_wave();
        if tests {
            self.gated(self.whole_wave(), Test::Lanes(worthwhile))
        } else {
            self.whole_wave()
        }
    }

    /// Combines all active lanes, which have one address.
    pub(super) fn whole_wave(&self) -> Step {
        let with = |scan| Step::Combine(Grouping::Wave(scan));
        if !self.avoids_whole_wave() {
            return with(self.scan());
        }
        let partial = self.gated(
            with(Scan::Linked),
            Test::Lanes(self.wave_break_even(Scan::Linked)),
        );
        self.expecting(Test::FullWave, self.full_wave(), partial)
    }

    /// Combines a wave whose lanes are all active. Two lanes cost LDS no more than one, so there a
    /// reduction of 32 lanes stops at the rows.
    fn full_wave(&self) -> Grouping {
        let by_rows = self.target.lanes == 32
            && self
                .at
                .atomics
                .iter()
                .all(|atomic| atomic.price == Price::Lds && !atomic.used);
        if by_rows {
            Grouping::Tiles(Tiling {
                span: 15,
                full: true,
                butterfly: true,
            })
        } else {
            Grouping::Wave(Scan::FullWaveDpp)
        }
    }

    pub(super) fn scans(&self) -> bool {
        self.at.atomics.iter().any(Atomic::needs_scan)
    }

    fn avoids_whole_wave(&self) -> bool {
        let avoids = self.at.whole_wave == WholeWave::Unsafe
            || (self.auto && self.at.whole_wave == WholeWave::Costly);
        avoids && self.scans() && self.scan() == Scan::Dpp
    }

    fn scan(&self) -> Scan {
        let chains = |atomic: &Atomic| atomic.needs_scan() && atomic.operator.identity.is_none();
        match (self.target.has_dpp(), self.at.atomics.iter().any(chains)) {
            (false, _) => Scan::Iterative,
            (true, true) => Scan::Linked,
            (true, false) => Scan::Dpp,
        }
    }

    /// A scan that the user asked for is priced as the best one, so that it is used wherever that
    /// would be.
    fn wave_break_even(&self, scan: Scan) -> u32 {
        self.break_even(0, |crowd| match scan {
            Scan::Iterative if self.auto => ITERATIVE_TRIP * crowd,
            Scan::Linked => self.linked_scan(crowd),
            _ => self.dpp_scan(),
        })
    }
}

fn rewrite(atomic: &Atomic, scan: Scan) -> Rewrite {
    match scan {
        _ if !atomic.needs_scan() => Rewrite::Count,
        Scan::Iterative => Rewrite::Iterative,
        Scan::Linked => Rewrite::Chain,
        _ if atomic.used => Rewrite::Scan,
        _ => Rewrite::Reduction,
    }
}
