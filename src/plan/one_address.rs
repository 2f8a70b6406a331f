//! Plans for atomics whose address is the same in all lanes.

use super::cost::ITERATIVE_TRIP;
use super::{Atomic, Grouping, Mask, Plan, Planner, Scan, Step, Test};
use crate::remark::{Reason, Rewrite};

impl Planner<'_> {
    pub(super) fn one_address(&self) -> Result<Plan, Reason> {
        let at = self.at;
        let scan = self.scan();
        let worthwhile = self.wave_break_even(scan);
        if at.activity.lanes < worthwhile {
            return Err(Reason::FewLanes);
        }
        let mut step = self.whole_wave();
        let volatile = at.atomics.iter().any(|atomic| atomic.volatile);
        // Testing costs as much as electing, so it only pays where an election would not.
        if self.auto
            && at.activity.mask == Mask::Unpredictable
            && worthwhile > 2
            && !volatile
            && !self.spares_registers()
        {
            step = step.only_if(Test::Lanes(worthwhile));
        }
        let mut rewrites: Vec<_> = at
            .atomics
            .iter()
            .map(|atomic| rewrite(atomic, scan))
            .collect();

        let solid = at.activity.mask == Mask::Solid && at.activity.lanes == self.target.lanes;
        let sinks = !solid && at.can_sink && !at.maybe_private && self.scans();
        let full = solid || sinks || at.callable;
        let reaches = full || self.target.exchange_reach() == self.target.lanes;
        let packs = self.target.has_dpp() && reaches && self.packing_pays();
        if packs {
            step = Step::Pack {
                full,
                otherwise: Box::new(step),
            };
            for &index in at.packs.iter().filter(|pack| pack.len() > 1).flatten() {
                rewrites[index] = Rewrite::Packed;
            }
        }
        Ok(Plan {
            step,
            sinks: sinks && packs,
            rewrites,
        })
    }

    /// Combines all active lanes, which have one address.
    pub(super) fn whole_wave(&self) -> Step {
        let with = |scan| Step::Combine(Grouping::Wave(scan));
        if !self.spares_registers() {
            return with(self.scan());
        }
        let partial = with(Scan::Linked).only_if(Test::Lanes(self.wave_break_even(Scan::Linked)));
        Step::when(Test::FullWave, with(Scan::FullWaveDpp), partial)
    }

    pub(super) fn scans(&self) -> bool {
        self.at.atomics.iter().any(Atomic::needs_scan)
    }

    /// Whether to do without whole-wave mode, whose registers a callable function would save and
    /// restore on every call.
    fn spares_registers(&self) -> bool {
        self.auto && self.at.callable && self.scans() && self.scan() == Scan::Dpp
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
