//! The frame around every rewrite of a cluster, and the atomics that it issues.
//!
//! ```text
//! fence release                  if the atomic releases
//! if (live) {                    in a pixel shader, unless lanes are only counted
//!     if (test) leaf else leaf   the plan's tree
//! }
//! fence acquire                  if the atomic acquires
//! ```
//!
//! A lane that skips the atomic would otherwise not synchronise. The fences have wavefront scope,
//! which costs no instruction: the lane that acts does the rest for its wave.

use super::Edits;
use super::relay::Mailbox;
use crate::facts::neighbours::{Cluster, Member};
use crate::facts::{Form, Operand};
use crate::llvm::{Builder, Convention, Function, Type, Value};
use crate::operator::Number;
use crate::plan::{Grouping, Plan, Spread, Step};
use crate::site::{COMBINED, Memory};
use crate::target::Target;
use crate::wave::{Keys, Live, Math, Wave};

const WAVE_SCOPE: &str = "wavefront";

/// One atomic to perform, with operands that are valid at the builder's position.
#[derive(Clone)]
pub(super) struct Task<'a> {
    pub member: &'a Member,
    pub math: Math<'a>,
    pub address: Vec<Value>,
    pub forms: Vec<Form>,
    pub value: Value,
    /// The same for tasks whose values are equal.
    pub source: Value,
    pub operand: Operand,
}

impl<'a> Task<'a> {
    fn new(wave: Wave<'a>, member: &'a Member) -> Self {
        let site = &member.site;
        let math = Math::new(wave.build, site.operator, site.number);
        let value = if member.merged.is_empty() {
            site.value()
        } else {
            let terms = member.merged.iter().map(|other| math.term(other.value()));
            math.operand(terms.fold(math.term(site.value()), |sum, term| math.combine(sum, term)))
        };

        let (address, forms) = (site.address_operands(), member.forms.clone());
        Self {
            member,
            math,
            address,
            forms,
            value: wave.freeze(value),
            source: value,
            operand: member.operand,
        }
    }

    /// Whether each lane adds 1 to a word, and so gets the next number.
    pub fn takes_tickets(&self) -> bool {
        let site = &self.member.site;
        (site.operator.name, site.number, self.value.unsigned())
            == ("add", Number::Int(32), Some(1))
    }

    pub fn needs_scan(&self) -> bool {
        crate::plan::Atomic {
            values: self.operand.values(),
            ..self.member.atomic()
        }
        .needs_scan()
    }
}

pub(super) struct Frame<'a> {
    pub wave: Wave<'a>,
    pub cluster: &'a Cluster,
    pub tasks: Vec<Task<'a>>,
    pub mailbox: Option<Mailbox<'a>>,
}

/// Rewrites `cluster` as `plan` says.
pub fn rewrite(
    function: &Function,
    target: Target,
    cluster: &Cluster,
    plan: &Plan,
    edits: &mut Edits,
) {
    let builder = Builder::at(function, cluster.anchor);
    let build = &builder;
    let wave = Wave { build, target };
    let relay = cluster.relay.as_ref().filter(|_| plan.relays);
    let frame = Frame {
        wave,
        cluster,
        tasks: cluster
            .members
            .iter()
            .map(|member| Task::new(wave, member))
            .collect(),
        mailbox: relay.map(|relay| Mailbox::open(build, relay)),
    };
    if cluster.fences.releases {
        build.release_fence(WAVE_SCOPE);
    }
    let run = || {
        let parts = cluster.key.iter().flat_map(|key| &key.parts);
        frame.run(
            &plan.step,
            Keys::new(wave, parts.map(|part| (part.value, part.unknown))),
        )
    };
    let results = match (&cluster.join, &plan.step) {
        (Some(join), Step::Pack { otherwise, .. }) if plan.sinks => frame.sink(join, otherwise),
        (_, step) if function.convention() == Convention::PixelShader => {
            let plain = |task: &Task| !task.needs_scan() && !task.member.guards_overflow;
            let results = match step {
                Step::Combine(Grouping::Wave(_)) if frame.tasks.iter().all(plain) => {
                    frame.combine(&Live::new(wave))
                }
                _ => build.if_then(wave.is_live(), run, Type::poison),
            };
            // Unless it is frozen, a helper's poison lets the optimiser assume that there are none.
            results
                .into_iter()
                .map(|result| build.freeze(result))
                .collect()
        }
        _ => run(),
    };
    if cluster.fences.acquires {
        build.acquire_fence(WAVE_SCOPE);
    }
    if let Some(mailbox) = frame.mailbox {
        frame.deliver(mailbox);
        edits.variables.push(mailbox.ticket);
    }
    let mut results = results.into_iter();
    for member in &cluster.members {
        edits.replaced.push((
            member.site.instruction,
            if member.used { results.next() } else { None },
        ));
        edits
            .replaced
            .extend(member.merged.iter().map(|site| (site.instruction, None)));
    }
    drop(frame);
    edits.built.extend(builder.finish());
}

impl Frame<'_> {
    /// Repeats the last steps of an address next to its atomic. The back end only folds them into
    /// the instruction within one block.
    fn nearby(&self, operand: Value) -> Value {
        if !self.cluster.address_steps.contains(&operand) {
            return operand;
        }
        let inputs: Vec<_> = operand.operands().map(|input| self.nearby(input)).collect();
        let copy = self.wave.build.copy(operand);
        (0..)
            .zip(inputs)
            .for_each(|(index, input)| copy.set_operand(index, input));
        copy
    }

    /// Has each task done with its one of `values`, and returns the old values that are used.
    pub fn perform(&self, values: &[Value]) -> Vec<Value> {
        let issue = || {
            let olds = self.tasks.iter().zip(values).filter_map(|(task, &value)| {
                let old = self.issue(task, &task.address, value);
                task.member.used.then_some(old)
            });
            olds.collect()
        };
        let Some(mailbox) = self.mailbox else {
            return issue();
        };
        self.post(mailbox, values, issue);
        Vec::new()
    }

    /// Builds the atomic of `task` with these operands, in a form that no pass combines again.
    pub fn issue(&self, task: &Task, address: &[Value], value: Value) -> Value {
        let site = &task.member.site;
        let mut address: Vec<_> = address
            .iter()
            .map(|&operand| self.nearby(operand))
            .collect();
        if self.cluster.spread == Spread::Uniform && site.memory != Memory::Image {
            let last = &mut address[(site.lane_address.end - 1 - site.address.start) as usize];
            *last = self.wave.disguise(*last);
        }
        let atomic = site.issue(self.wave.build, &address, value);
        atomic.mark(COMBINED);
        if self.tasks.len() > 1 || !task.member.merged.is_empty() {
            atomic.forget_aliasing();
        }
        atomic
    }
}
