//! The atomic pass, in three stages. Each plans the whole function before its first edit, and
//! refreshes the analyses after its last:
//!
//! 1. compare-and-swap loops become atomics;
//! 2. atomics leave their loops;
//! 3. the lanes of each cluster of atomics are combined.

use std::collections::HashMap;
use std::ffi::CStr;

use anyhow::Result;

use super::report::Report;
use super::{Change, Invocation, fools_uniformity, meets_convergence_tokens, target_of};
use crate::facts::neighbours::Cluster;
use crate::facts::{Survey, changes_mode, wakes_stale_helpers};
use crate::llvm::{Block, Convention, Function, Opcode, Value};
use crate::options::{Options, Strategy};
use crate::plan::{self, Plan, Situation};
use crate::remark::{Reason, Rewrite};
use crate::rewrite::{self, Edits};
use crate::site::cas::CasLoop;
use crate::site::{self, Site};
use crate::target::Target;

/// The most regions that one function gains. The back end's time grows faster than their number.
const REGION_BUDGET: u32 = 512;

/// A function with more atomics than this gets lean plans, so that the budget goes further.
const MANY_ATOMICS: usize = 96;

/// The attribute of a function that we have changed. While its [`Pass::signature`] stays the same, a
/// second run has nothing to add, and must not act on what the first one's edits reveal.
const DONE: &CStr = c"atomopt-done";

pub fn optimize_atomics(
    function: &Function,
    options: &Options,
    invocation: Invocation,
) -> Result<Change> {
    let atomics = atomics_of(function);
    if atomics.is_empty() {
        return Ok(Change::None);
    }
    let target = target_of(function);
    let mut pass = Pass {
        function,
        target,
        options,
        report: Report::new(function),
        atomics,
        changed: false,
    };
    if let Some(reason) = pass.reason_to_skip(invocation) {
        pass.leave_all(reason);
        return Ok(Change::None);
    }
    pass.replace_cas_loops();
    pass.accumulate();
    pass.combine();
    if !pass.changed {
        return Ok(Change::None);
    }
    function.add_string_attribute(DONE, &pass.signature());
    Ok(Change::ControlFlow)
}

fn atomics_of(function: &Function) -> Vec<Value> {
    function
        .instructions()
        .filter(|&instruction| site::operation(instruction).is_some())
        .collect()
}

struct Pass<'f> {
    function: &'f Function<'f>,
    target: Target,
    options: &'f Options,
    report: Report<'f>,
    /// Those that the function has now.
    atomics: Vec<Value>,
    changed: bool,
}

impl<'f> Pass<'f> {
    fn reason_to_skip(&self, invocation: Invocation) -> Option<Reason> {
        let function = self.function;
        let convention = function.convention();
        let in_graphics_driver = || {
            ["amdpal", "mesa3d"]
                .iter()
                .any(|system| function.triple().contains(system))
        };
        let takes_whole_wave =
            |instruction: Value| instruction.intrinsic() == "llvm.amdgcn.init.whole.wave";
        let rules: [(Reason, &dyn Fn() -> bool); 9] = [
            (Reason::Disabled, &|| {
                self.options.strategy == Strategy::None
            }),
            (Reason::OptNone, &|| function.has_attribute("optnone")),
            (Reason::NoCpu, &|| {
                invocation == Invocation::Pipeline && !self.target.known
            }),
            (Reason::HelperLanes, &|| {
                convention == Convention::Graphics
                    || (convention == Convention::Callable && in_graphics_driver())
            }),
            (Reason::WholeWaveFunction, &|| {
                convention == Convention::WholeWave || function.instructions().any(takes_whole_wave)
            }),
            (Reason::ConvergenceTokens, &|| {
                meets_convergence_tokens(function)
            }),
            (Reason::DebugRecords, &|| {
                (convention == Convention::PixelShader
                    || function.instructions().any(|value| changes_mode(&value)))
                    && function.describes_variables()
            }),
            (Reason::AlreadyCombined, &|| {
                function
                    .string_attribute(DONE)
                    .is_some_and(|earlier| earlier == self.signature())
            }),
            (Reason::UniformResult, &|| {
                self.atomics
                    .iter()
                    .any(|&atomic| fools_uniformity(function, atomic))
            }),
        ];
        rules
            .into_iter()
            .find(|(_, applies)| applies())
            .map(|(reason, _)| reason)
    }

    fn leave_all(&mut self, reason: Reason) {
        for &atomic in &self.atomics {
            self.report.left(atomic, reason);
        }
    }

    fn signature(&self) -> String {
        format!("atomics={};{}", self.atomics.len(), self.options)
    }

    fn is_lean(&self) -> bool {
        self.atomics.len() > MANY_ATOMICS
    }

    fn survey(&self) -> Survey<'f> {
        Survey::new(self.function, self.target, self.options)
    }

    /// Ends a stage that made edits.
    fn settle(&mut self) {
        self.function.refresh();
        self.atomics = atomics_of(self.function);
        self.changed = true;
    }

    fn replace_cas_loops(&mut self) {
        let (function, survey) = (self.function, self.survey());
        let suitable = |&atomic: &Value| {
            atomic.opcode() == Opcode::CmpXchg
                && !survey.is_irreducible()
                && !survey.feeds_whole_wave(atomic)
        };
        let loops = self
            .atomics
            .iter()
            .copied()
            .filter(suitable)
            .filter_map(|cmpxchg| CasLoop::around(function, cmpxchg));
        let loops: Vec<_> = loops
            .filter(|cas| {
                plan::admits_cas_loop(
                    cas.operator,
                    cas.number,
                    function.has_attribute("strictfp"),
                    self.target,
                )
            })
            .collect();
        if loops.is_empty() {
            return;
        }
        let mut edits = Edits::default();
        for cas in &loops {
            if cas.seen.opcode() == Opcode::AtomicRmw {
                self.report.rewritten(cas.seen, Rewrite::CasLoop);
            }
            self.report
                .made_from_cas_loop(rewrite::replace_cas_loop(function, cas, &mut edits));
        }
        edits.apply(function);
        loops
            .iter()
            .flat_map(|cas| &cas.decided)
            .for_each(|(block, _)| block.fold_branch());
        self.settle();
    }

    fn accumulate(&mut self) {
        let survey = self.survey();
        let in_loop =
            |atomic: &&Value| !atomic.is_used() && self.function.loop_of(atomic.parent()).is_some();
        let sites: Vec<Site> = self
            .atomics
            .iter()
            .filter(in_loop)
            .filter_map(|&atomic| survey.admit(atomic).ok())
            .collect();
        let accumulations = survey.accumulations(&sites);
        if accumulations.is_empty() {
            return;
        }
        for accumulator in accumulations
            .iter()
            .flat_map(|accumulation| &accumulation.accumulators)
        {
            for site in &accumulator.sites {
                self.report
                    .rewritten(site.instruction, Rewrite::Accumulated);
            }
        }
        for atomic in rewrite::accumulate(self.function, accumulations) {
            self.report.made_from_reported(atomic);
        }
        self.settle();
    }

    fn combine(&mut self) {
        let function = self.function;
        let planned = self.plan();
        if planned.is_empty() {
            return;
        }
        rewrite::secure_allocas(function);
        let mut edits = Edits::default();
        // Splitting a block moves what follows the split, so start from the end.
        for (cluster, plan) in planned.iter().rev() {
            rewrite::rewrite(function, self.target, cluster, plan, &mut edits);
        }
        if self.target.indexes_by_product {
            let clusters = planned.iter().map(|(cluster, _)| cluster);
            rewrite::fuse_indexing(function, clusters, &mut edits);
        }
        edits.apply(function);
        function.set_attribute("convergent", true);
        function.set_attribute("nosync", false);
        self.settle();
    }

    /// Plans clusters until the budget runs out. Reports every atomic.
    fn plan(&mut self) -> Vec<(Cluster, Plan)> {
        let survey = self.survey();
        let mut blocks: Vec<Block> = self.atomics.iter().map(|atomic| atomic.parent()).collect();
        blocks.dedup();
        let (mut planned, mut refused, mut regions) = (Vec::new(), Vec::new(), 0);
        let mut verdicts = HashMap::new();
        let mut may_relay = !self.is_lean();
        for block in blocks {
            let admit = |atomic| {
                site::operation(atomic)?;
                survey
                    .admit(atomic)
                    .map_err(|why| refused.push((atomic, Err(why))))
                    .ok()
            };
            survey.clusters(block, admit, |mut cluster| {
                cluster.relay = may_relay.then(|| survey.relay(&cluster)).flatten();
                let plan = self.choose(&survey, &cluster);
                may_relay &= !plan.as_ref().is_ok_and(|plan| plan.relays);
                regions += plan.as_ref().map_or(0, |plan| plan.regions);
                if regions <= REGION_BUDGET {
                    verdicts.extend(verdicts_of(&cluster, &plan));
                    planned.extend(plan.ok().map(|plan| (cluster, plan)));
                }
                regions <= REGION_BUDGET
            });
            if regions > REGION_BUDGET {
                break;
            }
        }
        verdicts.extend(refused);
        let rewritten = |atomic| matches!(verdicts.get(&atomic), Some(Ok(_)));
        if self.function.convention() == Convention::PixelShader
            && wakes_stale_helpers(self.function, rewritten)
        {
            planned.clear();
            verdicts
                .values_mut()
                .for_each(|verdict| *verdict = verdict.and(Err(Reason::StaleHelpers)));
        }
        let mut past_budget = false;
        for &atomic in &self.atomics {
            match verdicts.get(&atomic) {
                Some(&Ok(how)) => self.report.rewritten(atomic, how),
                Some(&Err(why)) => self.report.left(atomic, why),
                None if past_budget => self.report.left_quietly(atomic, Reason::Budget),
                None => {
                    self.report.left(atomic, Reason::Budget);
                    past_budget = true;
                }
            }
        }
        planned
    }

    fn choose(&self, survey: &Survey, cluster: &Cluster) -> Result<Plan, Reason> {
        let atomics: Vec<_> = cluster
            .members
            .iter()
            .map(|member| member.atomic())
            .collect();
        let situation = Situation {
            atomics: &atomics,
            packs: &cluster.packs,
            spread: cluster.spread,
            key_bits: cluster.key.as_ref().map(|key| key.unknown_bits()),
            activity: cluster.activity,
            whole_wave: survey.whole_wave_mode(),
            maybe_private: cluster.members.iter().any(|member| member.maybe_private),
            can_sink: cluster.join.is_some(),
            can_relay: cluster.relay.is_some(),
            lean: self.is_lean(),
            once_in_shader: survey.is_once_in_shader(cluster.anchor.parent()),
        };
        plan::choose(&situation, self.target, self.options)
    }
}

/// What becomes of each atomic of `cluster`.
fn verdicts_of(
    cluster: &Cluster,
    plan: &Result<Plan, Reason>,
) -> Vec<(Value, Result<Rewrite, Reason>)> {
    let verdict = |how: &dyn Fn(&Plan) -> Rewrite| plan.as_ref().map(how).map_err(|&why| why);
    let mut verdicts = Vec::new();
    for (index, member) in cluster.members.iter().enumerate() {
        verdicts.push((
            member.site.instruction,
            verdict(&|plan| plan.rewrites[index]),
        ));
        verdicts.extend(
            member
                .merged
                .iter()
                .map(|site| (site.instruction, verdict(&|_| Rewrite::Merged))),
        );
    }
    verdicts
}
