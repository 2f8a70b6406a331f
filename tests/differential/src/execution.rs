//! The differential test: generate, compile, execute, judge.
//!
//! A seed names a *batch*: one pipeline, and a module of programs that each run on many inputs.

use crate::dice::Dice;
use crate::generate::{self, Request, SHAPES, Shape};
use crate::input::Input;
use crate::oracle::{self, Verdict};
use crate::pipeline::{self, Pipeline};
use crate::program::{Kind, Program};
use crate::remarks::Remarks;
use crate::report::{Failure, Report};
use crate::target::{TARGETS, Target};
use crate::{emit, launch};
use anyhow::Result;
use harness::Llvm;
use std::path::Path;

/// The programs of a batch. More would spread the start of opt and llc further, but make for
/// fewer pipelines.
pub const PROGRAMS: u64 = 8;
/// The inputs that each program runs on.
const INPUTS: u64 = 12;

/// Narrows what a seed generates.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub shape: Option<Shape>,
    pub kind: Option<Kind>,
    pub cpu: Option<String>,
    /// Only this program of each batch.
    pub program: Option<u64>,
}

pub struct Differential<'a> {
    pub llvm: &'a Llvm,
    /// With no plugin, the test checks the generator, the oracle, llc and wavesim.
    pub plugin: Option<&'a Path>,
    pub filter: Filter,
}

struct Batch<'a> {
    test: &'a Differential<'a>,
    seed: u64,
    pipeline: Pipeline,
}

struct Subject {
    index: u64,
    shape: Shape,
    program: Program,
}

impl Differential<'_> {
    pub fn batch(&self, seed: u64) -> Report {
        let filter = &self.filter;
        let mut dice = Dice::new(&[seed]);
        let wanted = |target: Target| filter.cpu.as_ref().is_none_or(|cpu| cpu == target.cpu);
        let target = dice.weighted_if(TARGETS, wanted);
        let target = target.expect("the filter names a known processor");
        let mut pipeline = Pipeline::random(target, self.llvm, &mut dice);
        let shaders = target.has_graphics() && dice.chance(25);
        if shaders {
            // LLVM's own pass counts demoted lanes.
            pipeline.llvm_strategy = "None";
        }
        let request = Request {
            backend: pipeline.backend,
            shaders,
            kind: filter.kind,
        };
        let subject = |index| {
            let mut dice = Dice::new(&[seed, index]);
            let shape = filter.shape.unwrap_or(dice.weighted(SHAPES));
            let program = generate::program(format!("k{seed}_{index}"), shape, request, dice);
            Subject {
                index,
                shape,
                program,
            }
        };
        let chosen = |index: &u64| filter.program.is_none_or(|only| only == *index);
        let subjects: Vec<_> = (0..PROGRAMS).filter(chosen).map(subject).collect();
        let batch = Batch {
            test: self,
            seed,
            pipeline,
        };
        let mut report = Report::default();
        batch.check(&subjects, &mut report);
        report
    }
}

impl Batch<'_> {
    /// If the module does not compile, checks each of its programs alone.
    fn check(&self, subjects: &[Subject], report: &mut Report) {
        match (self.compile(subjects, self.test.plugin), subjects) {
            (Ok((code, remarks)), _) => {
                for subject in subjects {
                    self.record(subject, &remarks, report);
                    self.exercise(subject, &code, report);
                }
            }
            (Err(error), [subject]) => {
                let inherited = self.compile(subjects, None).is_err();
                self.file(
                    self.failure(subject, format!("{error:#}"), inherited),
                    report,
                );
            }
            (Err(_), _) => subjects.chunks(1).for_each(|one| self.check(one, report)),
        }
    }

    /// GlobalISel and LLVM's own pass have gaps and faults, so ours is tested with them only on
    /// programs that they get right. One that llc cannot compile at all tests nothing.
    fn file(&self, failure: Failure, report: &mut Report) {
        let pipeline = &self.pipeline;
        if failure.without_plugin && pipeline.backend.global_isel {
            report.add("programs beyond GlobalISel", 1);
        } else if failure.without_plugin && pipeline.llvm_strategy != "None" {
            report.add("programs that LLVM's pass breaks", 1);
        } else if failure.without_plugin && failure.job.is_none() && self.test.plugin.is_some() {
            report.add("programs that llc rejects as they are", 1);
        } else if failure.without_plugin
            && failure.module.contains("amdgpu_ps")
            && failure.message.contains("stray")
        {
            // It lets helper lanes load from addresses that they never computed.
            report.add("pixel shaders that llc breaks", 1);
        } else {
            report.failures.push(failure);
        }
    }

    fn module(&self, subjects: &[Subject]) -> String {
        let unit = |subject: &Subject| emit::unit(&subject.program, self.pipeline.backend.llvm);
        let units: Vec<_> = subjects.iter().map(unit).collect();
        emit::module(emit::triple(subjects[0].program.stage.is_shader()), &units)
    }

    fn compile(
        &self,
        subjects: &[Subject],
        plugin: Option<&Path>,
    ) -> Result<(wavesim::Program, Remarks)> {
        let steps = self.pipeline.steps(self.test.llvm, plugin);
        let (assembly, remarks) = pipeline::run(&steps, &self.module(subjects))?;
        Ok((wavesim::Program::parse(&assembly)?, remarks))
    }

    fn exercise(&self, subject: &Subject, code: &wavesim::Program, report: &mut Report) {
        let (program, wave) = (&subject.program, self.pipeline.backend.target.wave);
        for number in 0..INPUTS {
            let mut dice = Dice::new(&[self.seed, subject.index, number]);
            let sums = self.pipeline.regrouping(program);
            let mut input = Input::random(program, wave, sums, &mut dice);
            let mut verdict = self.execute(program, code, &input);
            while verdict == Verdict::Undecided && input.thin(program, &mut dice) {
                report.add("reruns with fewer threads", 1);
                verdict = self.execute(program, code, &input);
            }
            match verdict {
                Verdict::Right => report.add("executions", 1),
                Verdict::Undecided => report.add("inputs undecided", 1),
                Verdict::Wrong(why) => {
                    return self.file(self.wrong(subject, &input, why), report);
                }
            }
        }
    }

    fn execute(&self, program: &Program, code: &wavesim::Program, input: &Input) -> Verdict {
        match code.run(&launch::job(program, input)) {
            Ok(run) => {
                let outcome = launch::outcome(run.buffers);
                oracle::judge(program, input, &outcome, self.pipeline.regrouping(program))
            }
            Err(error) => Verdict::Wrong(format!("wavesim: {error:#}")),
        }
    }

    fn wrong(&self, subject: &Subject, input: &Input, why: String) -> Failure {
        let program = &subject.program;
        let inherited = match self.compile(std::slice::from_ref(subject), None) {
            Ok((code, _)) => matches!(self.execute(program, &code, input), Verdict::Wrong(_)),
            Err(_) => true,
        };
        Failure {
            job: Some(launch::job(program, input)),
            ..self.failure(subject, why, inherited)
        }
    }

    fn failure(&self, subject: &Subject, message: String, without_plugin: bool) -> Failure {
        let (test, filter) = (self.test, &self.test.filter);
        let steps = self.pipeline.steps(test.llvm, test.plugin);
        let flags = [
            Some(format!("--seed {} --batches 1", self.seed)),
            Some(format!("--program {}", subject.index)),
            filter.shape.map(|shape| format!("--shape {shape:?}")),
            filter.kind.map(|kind| format!("--kind {kind:?}")),
            filter.cpu.as_ref().map(|cpu| format!("--cpu {cpu}")),
            test.plugin.is_none().then(|| "--no-plugin".into()),
        ];
        Failure {
            name: subject.program.name.clone(),
            message,
            without_plugin,
            module: self.module(std::slice::from_ref(subject)),
            commands: steps.iter().map(|step| step.tool().to_string()).collect(),
            job: None,
            rerun: flags.into_iter().flatten().collect::<Vec<_>>().join(" "),
        }
    }

    fn record(&self, subject: &Subject, remarks: &Remarks, report: &mut Report) {
        let (program, pipeline) = (&subject.program, &self.pipeline);
        report.add("programs", 1);
        report.add_remarks(remarks.on(&program.name));
        if !remarks.on(&program.name).any(|remark| remark.passed) {
            return;
        }
        let (arena, target) = (program.arenas[0], pipeline.backend.target);
        let when = |holds: bool, label: &str| holds.then(|| format!("pipeline:{label}"));
        let features = [
            Some(format!("shape:{:?}", subject.shape)),
            Some(format!("stage:{:?}", program.stage)),
            Some(format!("kind:{:?}", arena.kind)),
            Some(format!("type:{:?}", arena.ty)),
            Some(format!("op:{:?}", arena.op)),
            Some(format!("target:{target}")),
            Some(format!("strategy:{}", pipeline.strategy)),
            when(pipeline.optimise_before, "O2-before"),
            when(pipeline.optimise_after, "O3-after"),
            when(!pipeline.opt_knows_cpu, "no-cpu"),
            when(pipeline.backend.global_isel, "GlobalISel"),
            when(pipeline.llvm_strategy != "None", "LLVM-pass-after"),
        ];
        for feature in features.into_iter().flatten() {
            *report.rewritten.entry(feature).or_default() += 1;
        }
    }
}
