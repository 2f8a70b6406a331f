//! Lets one lane of each group act for the rest.
//!
//! ```text
//! total, before = scan(value)
//! if (leader) old = atomic(total)
//! result = apply(broadcast(old), before)
//! ```
//!
//! If a sum of floats is not finite, every lane is a leader instead, with its own value.

use std::collections::HashMap;
use std::iter::once;

use super::frame::{Frame, Task};
use crate::facts::Operand;
use crate::llvm::{IntPredicate, Value};
use crate::wave::{Groups, Sums};

/// Scans that overlap fill each other's waits, but each holds registers, and those of whole-wave mode
/// are lost to the entire function.
const INTERLEAVED_SCANS: usize = 3;

impl Frame<'_> {
    /// Returns the results that are used.
    pub(super) fn combine(&self, groups: &dyn Groups) -> Vec<Value> {
        let build = self.wave.build;
        let sums = self.all_sums(groups);
        let overflows = self.overflows(&sums, || groups.is_first());
        let olds = self.act(&self.deal(groups.leaders(), &sums, overflows));
        let used = self
            .tasks
            .iter()
            .zip(sums)
            .filter(|(task, _)| task.member.used);
        let result = |((task, sums), own): ((&Task, Sums), Value)| {
            let old = groups.broadcast(own);
            let numbered = task.takes_tickets().then(|| groups.numbered_from(old));
            let result = numbered.flatten().unwrap_or_else(|| {
                task.math
                    .apply(old, sums.before.expect("a used result has its scan"))
            });
            let exact = task.math.operator.inverse.is_some();
            let result = if exact {
                result
            } else {
                build.select(groups.is_first(), old, result)
            };
            overflows.map_or(result, |overflows| build.select(overflows, own, result))
        };
        used.zip(olds).map(result).collect()
    }

    /// The deal for `hoped` groups, or if they turn out to be `wrong`, for those `instead`.
    pub(super) fn deal_hopefully<'g>(
        &self,
        hoped: &dyn Groups,
        wrong: Value,
        instead: impl FnOnce() -> Box<dyn Groups + 'g>,
    ) -> Vec<Value> {
        let deal = |groups: &dyn Groups| {
            let leaders = groups.leaders();
            once(leaders)
                .chain(self.all_sums(groups).iter().map(|sums| sums.total))
                .collect::<Vec<_>>()
        };
        let (build, usual) = (self.wave.build, deal(hoped));
        // Only leaders need a total. That the others keep theirs stops the back end from moving the
        // last hopeful step past the branch, where it could not fuse with its DPP move.
        let rare = || {
            let groups = instead();
            let mut rare = deal(&*groups);
            if hoped.is_led_by_first_lane() && groups.is_led_by_first_lane() {
                rare[0] = usual[0];
            }
            let totals = rare.iter().zip(&usual).skip(1);
            let totals = totals.map(|(&rare_total, &total)| {
                build.select(self.wave.is_in(rare[0]), rare_total, total)
            });
            once(rare[0]).chain(totals).collect()
        };
        let deal = build.rarely(wrong, rare, &usual);
        let sums: Vec<_> = deal[1..]
            .iter()
            .map(|&total| Sums {
                total,
                before: None,
            })
            .collect();
        self.deal(deal[0], &sums, self.overflows(&sums, || hoped.is_first()))
    }

    /// The deal in which one lane acts for each of `groups`.
    pub(super) fn deal_for(&self, groups: &dyn Groups) -> Vec<Value> {
        let sums = self.all_sums(groups);
        self.deal(
            groups.leaders(),
            &sums,
            self.overflows(&sums, || groups.is_first()),
        )
    }

    /// A *deal* is the mask of the lanes that act, and then the value for each task. In this one
    /// every lane does its own atomics.
    pub(super) fn own_deal(&self) -> Vec<Value> {
        once(self.wave.active())
            .chain(self.tasks.iter().map(|task| task.value))
            .collect()
    }

    /// The deal in which `leaders` act for their groups, unless a sum `overflows`.
    fn deal(&self, leaders: Value, sums: &[Sums], overflows: Option<Value>) -> Vec<Value> {
        let totals = self
            .tasks
            .iter()
            .zip(sums)
            .map(|(task, sums)| task.math.operand(sums.total));
        let deal: Vec<_> = once(leaders).chain(totals).collect();
        match overflows {
            Some(overflows) => self.wave.build.rarely(overflows, || self.own_deal(), &deal),
            None => deal,
        }
    }

    /// Does the atomics, and returns the old values that are used, in the lanes that acted.
    pub(super) fn act(&self, deal: &[Value]) -> Vec<Value> {
        // That the other lanes keep a count stops the back end from moving it into the region, where
        // it would need a copy of the mask.
        let elsewhere = |(task, &total): (&Task, &Value)| match task.takes_tickets() {
            true if self.wave.target.lanes == 32 => total,
            _ => total.ty().poison(),
        };
        let elsewhere: Vec<_> = self
            .tasks
            .iter()
            .zip(&deal[1..])
            .filter(|(task, _)| task.member.used)
            .map(elsewhere)
            .collect();
        let leads = self.wave.is_in(deal[0]);
        self.wave
            .build
            .in_some_lanes(leads, || self.perform(&deal[1..]), &elsewhere)
    }

    /// The sums of each task. Equal values share theirs.
    fn all_sums(&self, groups: &dyn Groups) -> Vec<Sums> {
        let mut shared = HashMap::new();
        let sum = |task: &Task| {
            let (site, used) = (&task.member.site, task.member.used);
            let identity = (
                task.source,
                site.operator.combine,
                site.operator.negates,
                used,
            );
            let scans = shared.len();
            *shared.entry(identity).or_insert_with(|| {
                if scans > 0 && scans % INTERLEAVED_SCANS == 0 && task.needs_scan() {
                    self.wave.sequence();
                }
                self.sums(groups, task)
            })
        };
        self.tasks.iter().map(sum).collect()
    }

    /// Combines the values of `task` within each group.
    pub(super) fn sums(&self, groups: &dyn Groups, task: &Task) -> Sums {
        let (math, used) = (task.math, task.member.used);
        let term = math.term(task.value);
        let counted = match task.operand {
            Operand::Uniform => {
                let tally = groups.tally();
                // The optimiser may turn the choice between this and nothing into a phi.
                let before = || match math.repeat(term, tally.before) {
                    same if same == term => self.wave.in_each_lane(term),
                    counted => counted,
                };
                Some(Sums {
                    total: math.repeat(term, tally.all),
                    before: used.then(before),
                })
            }
            Operand::Either {
                condition,
                then,
                otherwise,
            } => self.two_sums(groups, task, condition, [then, otherwise]),
            Operand::PerLane => (!task.needs_scan()).then_some(Sums {
                total: term,
                before: None,
            }),
        };
        counted.unwrap_or_else(|| groups.scan(math, term, used))
    }

    /// Counts the lanes that have each of two values.
    fn two_sums(
        &self,
        groups: &dyn Groups,
        task: &Task,
        condition: Option<Value>,
        values: [Value; 2],
    ) -> Option<Sums> {
        let (wave, build, math) = (self.wave, self.wave.build, task.math);
        let condition = match condition {
            Some(condition) => build.freeze(condition),
            None => build.compare(IntPredicate::EQ, task.value, values[0]),
        };
        let mut parts = Vec::new();
        for (value, condition) in values.into_iter().zip([condition, build.not(condition)]) {
            let term = math.term(wave.freeze(value));
            if term != math.identity() {
                let tally = groups.tally_among(wave.ballot(condition))?;
                parts.push([tally.all, tally.before].map(|count| math.repeat_or_none(term, count)));
            }
        }
        let [total, before] = [0, 1].map(|which| {
            let terms = parts.iter().map(|part| part[which]);
            terms
                .reduce(|a, b| math.combine(a, b))
                .unwrap_or(math.identity())
        });
        Some(Sums {
            total,
            before: task.member.used.then_some(before),
        })
    }

    /// Whether some sum in the wave overflows, if any can.
    fn overflows(&self, sums: &[Sums], is_first: impl Fn() -> Value) -> Option<Value> {
        let build = self.wave.build;
        let guarded = || {
            self.tasks
                .iter()
                .zip(sums)
                .filter(|(task, _)| task.member.guards_overflow)
        };
        let is_safe = |(task, sums): (&Task, &Sums)| {
            let total = task.math.is_safe(sums.total, task.member.used);
            sums.before.map_or(total, |before| {
                build.and(
                    total,
                    build.select(
                        is_first(),
                        build.bool(true),
                        task.math.is_safe(before, true),
                    ),
                )
            })
        };
        let safe = guarded().map(is_safe).reduce(|a, b| build.and(a, b))?;
        Some(build.not(self.wave.all(safe)))
    }
}
