//! Runs the waves of a launch in turns.

use anyhow::{Context, Result, bail, ensure};

use crate::launch::Launch;
use crate::machine::{Heap, Machine, State, Wave};
use crate::number::set_bits;
use crate::{Job, Outcome, Program};

/// Workgroups start as soon as this many waves leave room for them.
const RESIDENT_WAVES: usize = 128;
/// The most instructions in a turn, when the job shuffles. Otherwise a turn is one instruction.
const LONGEST_TURN: u32 = 32;

struct Run<'a> {
    program: &'a Program,
    job: &'a Job,
    launch: Launch<'a>,
    machine: Machine,
    /// The waves of each resident workgroup that have not ended. They are boxed so that the
    /// machine can take one for a turn without copying it.
    #[expect(clippy::vec_box)]
    groups: Vec<Vec<Box<Wave>>>,
    started: usize,
    returned: Vec<Vec<Option<u32>>>,
}

pub fn run(program: &Program, job: &Job) -> Result<Outcome> {
    let mut heap = Heap::default();
    let launch = Launch::new(&program.module, job, &mut heap)?;
    let mut machine = Machine::new(heap, launch.scratch_bytes, job.seed, job.shuffle);
    let resident = launch.groups.min(RESIDENT_WAVES / launch.waves_per_group());
    machine.lds = vec![vec![0; launch.lds_bytes]; resident];
    let returns = job.shader.as_ref().map_or(0, |shader| shader.returns);
    let returned = (0..returns)
        .map(|_| vec![None; launch.groups * launch.threads])
        .collect();
    let groups = (0..resident).map(|_| Vec::new()).collect();
    let mut run = Run {
        program,
        job,
        launch,
        machine,
        groups,
        started: 0,
        returned,
    };
    while run.round()? {}
    let buffers = run.launch.arguments.read_back(&mut run.machine.heap)?;
    Ok(Outcome {
        buffers,
        returned: run.returned,
        ..run.machine.meter.outcome()
    })
}

impl Run<'_> {
    /// Gives every wave a turn, and says whether any was left to take one.
    fn round(&mut self) -> Result<bool> {
        let mut busy = false;
        for slot in 0..self.groups.len() {
            if self.groups[slot].is_empty() && self.started < self.launch.groups {
                self.start_group(slot)?;
            }
            busy |= !self.groups[slot].is_empty();
            if let Some(order) = &mut self.machine.order {
                order.shuffle(&mut self.groups[slot]);
            }
            let mut stopped = false;
            for index in 0..self.groups[slot].len() {
                std::mem::swap(&mut self.machine.wave, &mut self.groups[slot][index]);
                self.turn()?;
                stopped |= self.machine.wave.state != State::Running;
                std::mem::swap(&mut self.machine.wave, &mut self.groups[slot][index]);
            }
            if stopped {
                self.settle(slot)?;
            }
        }
        Ok(busy)
    }

    fn start_group(&mut self, slot: usize) -> Result<()> {
        let garbage = &mut self.machine.garbage;
        garbage.fill(&mut self.machine.lds[slot]);
        for index in 0..self.launch.waves_per_group() {
            let wave = self.launch.wave(self.started, index, garbage)?;
            self.groups[slot].push(Box::new(Wave {
                group: slot,
                ..wave
            }));
        }
        self.started += 1;
        Ok(())
    }

    fn turn(&mut self) -> Result<()> {
        let length = self
            .machine
            .order
            .as_mut()
            .map_or(1, |order| order.u32(..=LONGEST_TURN));
        for _ in 0..length {
            if self.machine.wave.state != State::Running {
                break;
            }
            let pc = self.machine.wave.pc;
            self.step(pc)
                .with_context(|| self.program.module.describe(pc))?;
        }
        Ok(())
    }

    fn step(&mut self, pc: usize) -> Result<()> {
        let (machine, module) = (&mut self.machine, &self.program.module);
        if self.job.shader.is_some() && module.code[pc].text.is_empty() {
            machine.wave.state = State::Ended;
            return Ok(());
        }
        ensure!(machine.meter.instructions < self.job.fuel, "out of fuel");
        let instruction = self.program.instruction(pc)?;
        machine.meter.instructions += 1;
        machine.wave.pc += 1;
        machine
            .wave
            .reserve(instruction.vgprs, &mut machine.garbage);
        (instruction.step)(machine, module)
    }

    /// Retires the waves of a workgroup that ended, and opens its barrier if all others reached it.
    fn settle(&mut self, slot: usize) -> Result<()> {
        let waves = &mut self.groups[slot];
        for wave in waves.extract_if(.., |wave| wave.state == State::Ended) {
            let present = self.launch.threads - wave.first_thread % self.launch.threads;
            for (values, register) in self.returned.iter_mut().zip(&wave.vgprs) {
                for lane in set_bits(wave.exec()).filter(|&lane| lane < present) {
                    values[wave.first_thread + lane] = Some(register[lane]);
                }
            }
        }
        let Some(passed) = waves.iter().map(|wave| wave.signals).min() else {
            return Ok(());
        };
        for wave in waves.iter_mut().filter(|wave| wave.waits <= passed) {
            wave.state = State::Running;
        }
        if waves.iter().all(|wave| wave.state == State::AtBarrier) {
            bail!(
                "{}: deadlock at a barrier",
                self.program.module.describe(waves[0].pc - 1)
            );
        }
        Ok(())
    }
}
