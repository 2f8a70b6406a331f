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

use super::frame::{Frame, Task};
use crate::facts::Operand;
use crate::llvm::{IntPredicate, Value};
use crate::wave::{Groups, Sums};

impl Frame<'_> {
    pub(super) fn combine(&self, groups: &dyn Groups) -> Vec<Value> {
        let build = self.wave.build;
        let mut shared = HashMap::new();
        let sum = |task: &Task| {
            let (site, used) = (&task.member.site, task.member.used);
            let identity = (
                task.source,
                site.operator.combine,
                site.operator.negates,
                used,
            );
            *shared
                .entry(identity)
                .or_insert_with(|| self.sums(groups, task))
        };
        let sums: Vec<Sums> = self.tasks.iter().map(sum).collect();
        let safe = self.are_safe(groups, &sums);
        let unless_unsafe =
            |combined, own| safe.map_or(combined, |safe| build.select(safe, combined, own));

        let totals: Vec<_> = self
            .tasks
            .iter()
            .zip(&sums)
            .map(|(task, sums)| unless_unsafe(task.math.operand(sums.total), task.value))
            .collect();
        let acts = safe.map_or_else(
            || groups.is_leader(),
            |safe| build.or(groups.is_leader(), build.not(safe)),
        );
        let olds = build.in_some_lanes(acts, || {
            let olds = self
                .tasks
                .iter()
                .zip(totals)
                .map(|(task, total)| (task, self.issue(task, &task.address, total)));
            olds.filter(|(task, _)| task.member.used)
                .map(|(_, old)| old)
                .collect()
        });

        let used = self
            .tasks
            .iter()
            .zip(sums)
            .filter(|(task, _)| task.member.used);
        let result = |((task, sums), own): ((&Task, Sums), Value)| {
            let old = groups.broadcast(own);
            let result = task
                .math
                .apply(old, sums.before.expect("a used result has its scan"));
            let exact = task.math.operator.inverse.is_some();
            unless_unsafe(
                if exact {
                    result
                } else {
                    build.select(groups.is_first(), old, result)
                },
                own,
            )
        };
        used.zip(olds).map(result).collect()
    }

    /// Combines the values of `task` within each group.
    pub(super) fn sums(&self, groups: &dyn Groups, task: &Task) -> Sums {
        let (math, used) = (task.math, task.member.used);
        let term = math.term(task.value);
        let counted = match task.operand {
            Operand::Uniform => {
                let tally = groups.tally();
                Some(Sums {
                    total: math.repeat(term, tally.all),
                    before: used.then(|| math.repeat(term, tally.before)),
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
            let term = math.term(build.freeze(value));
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

    /// Whether no sum overflows, if any can. All lanes of the wave agree.
    fn are_safe(&self, groups: &dyn Groups, sums: &[Sums]) -> Option<Value> {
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
                        groups.is_first(),
                        build.bool(true),
                        task.math.is_safe(before, true),
                    ),
                )
            })
        };
        let safe = guarded().map(is_safe).reduce(|a, b| build.and(a, b))?;
        let agreed = groups.is_single() && guarded().all(|(task, _)| !task.member.used);
        Some(if agreed { safe } else { self.wave.all(safe) })
    }
}
