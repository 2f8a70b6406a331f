//! Walks down a plan: builds its tests, and the groups of its leaves.

use super::frame::{Frame, Task};
use crate::facts::Operand;
use crate::llvm::Value;
use crate::plan::{Grouping, Scan, Step, Test};
use crate::wave::{Full, Groups, Keys, Peers, Runs, Whole};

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
}
