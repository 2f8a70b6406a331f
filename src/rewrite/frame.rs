//! The frame around every rewrite of a cluster, and the walk down its plan.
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
use crate::plan::{Grouping, Plan, Scan, Spread, Step, Test};
use crate::site::{COMBINED, Memory};
use crate::target::Target;
use crate::wave::{Full, Groups, Keys, Live, Math, Peers, Runs, Wave, Whole};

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

impl<'a> Frame<'a> {
    /// Builds `step`, and returns the results that are used, in the order of the tasks.
    pub fn run(&self, step: &Step, mut keys: Keys<'a>) -> Vec<Value> {
        match step {
            Step::Original => {
                self.perform(&self.tasks.iter().map(|task| task.value).collect::<Vec<_>>())
            }
            Step::Combine(grouping) => self.combine(&*self.groups(*grouping, &mut keys)),
            Step::If(test, then, otherwise) => {
                self.branch(*test, [then, otherwise], keys, |step, keys| {
                    self.run(step, keys)
                })
            }
            Step::Shared(_) | Step::Hope { .. } => self.act(&self.deal_by(step, keys)),
            Step::Pack { full, otherwise } => self.pack(*full, || self.run(otherwise, keys)),
        }
    }

    /// Builds `step` as far as its deal. No result is used.
    fn deal_by(&self, step: &Step, mut keys: Keys<'a>) -> Vec<Value> {
        let build = self.wave.build;
        match step {
            Step::Original => self.own_deal(),
            Step::Combine(grouping) => self.deal_for(&*self.groups(*grouping, &mut keys)),
            Step::If(test, then, otherwise) if **otherwise == Step::Original => {
                let passes = self.test(*test, &mut keys);
                build.instead_if(passes, || self.deal_by(then, keys), &self.own_deal())
            }
            Step::If(test, then, otherwise) => {
                self.branch(*test, [then, otherwise], keys, |step, keys| {
                    self.deal_by(step, keys)
                })
            }
            Step::Shared(tree) => self.deal_by(tree, keys),
            Step::Hope {
                test,
                grouping,
                otherwise,
            } => {
                let wrong = build.not(self.test(*test, &mut keys));
                self.deal_hopefully(&*self.groups(*grouping, &mut keys), wrong, || {
                    self.groups(*otherwise, &mut keys)
                })
            }
            Step::Pack { .. } => unreachable!("a pack issues its own instructions"),
        }
    }

    /// Has `arm` build the first of `steps` where `test` passes, and the second elsewhere.
    fn branch(
        &self,
        test: Test,
        steps: [&Step; 2],
        mut keys: Keys<'a>,
        arm: impl Fn(&Step, Keys<'a>) -> Vec<Value>,
    ) -> Vec<Value> {
        let (build, passes) = (self.wave.build, self.test(test, &mut keys));
        let then = || arm(steps[0], keys.clone());
        let otherwise = || arm(steps[1], keys.clone());
        if test.usually_passes() {
            build.if_else(build.not(passes), otherwise, then)
        } else {
            build.if_else(passes, then, otherwise)
        }
    }

    fn test(&self, test: Test, keys: &mut Keys) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        match test {
            Test::Lanes(lanes) => wave.at_least(wave.active(), lanes),
            Test::FullWave => wave.is_every_lane(wave.active()),
            Test::NotPrivate => {
                let unsure = self.tasks.iter().filter(|task| task.member.maybe_private);
                let private = unsure
                    .map(|task| wave.is_private(task.address[0]))
                    .reduce(|a, b| build.or(a, b));
                wave.all(build.not(private.expect("some pointer may be private")))
            }
            Test::SameKey => keys.are_same(),
            Test::Tiled(tiling) => keys.are_tiled(tiling),
            Test::Repeats(probe, lanes) => wave.at_least(keys.probe(probe), lanes),
        }
    }

    fn groups(&self, grouping: Grouping, keys: &mut Keys) -> Box<dyn Groups + 'a> {
        let wave = self.wave;
        let used = self.tasks.iter().any(|task| task.member.used);
        let scanned = self.tasks.iter().any(Task::needs_scan);
        let mask = match grouping {
            Grouping::Wave(Scan::Linked) => wave.active(),
            Grouping::Wave(Scan::FullWaveDpp) => return Box::new(Full::new(wave, used)),
            Grouping::Wave(scan) => return Box::new(Whole::new(wave, scan, used && !scanned)),
            Grouping::Runs { across_rows } => {
                let scanned = scanned
                    || self
                        .tasks
                        .iter()
                        .any(|task| matches!(task.operand, Operand::Either { .. }));
                let reach = wave.target.run_reach(scanned, across_rows);
                return Box::new(Runs::new(wave, keys.repeats(reach), reach, scanned));
            }
            Grouping::Tiles(tiling) => {
                let tiles = Peers::tiles(wave, tiling);
                if tiling.butterfly {
                    return Box::new(tiles);
                }
                tiles.mask()
            }
            Grouping::Match => keys.matched(),
            Grouping::Hash { bits } => keys.hashed(bits),
        };
        Box::new(Peers::new(wave, mask, scanned, used))
    }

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
