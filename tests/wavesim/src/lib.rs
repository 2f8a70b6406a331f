//! Executes the AMD GPU assembly that LLVM writes. `README.md` describes jobs and the machine.
//!
//! `asm` reads the text, `isa` turns a line into a step of the `machine` the first time it is
//! reached, and `ops` holds the arithmetic that scalar, vector and atomic instructions share.
//! `launch` sets up the waves of a job and `schedule` runs them.

mod asm;
mod data;
mod isa;
mod job;
mod launch;
mod machine;
mod number;
mod ops;
mod schedule;

use std::sync::OnceLock;

use anyhow::Result;

pub use data::{Arg, Buffer, Type, View};
pub use job::{Job, Outcome, Shader};

/// An assembly file, with any number of kernels and shaders.
pub struct Program {
    module: asm::Module,
    /// The decoded form of each line of code that has been reached.
    decoded: Vec<OnceLock<isa::Instruction>>,
}

impl Program {
    /// Reads the labels, data and directives. An instruction is checked when it is first reached.
    pub fn parse(text: &str) -> Result<Self> {
        let module = asm::Module::parse(text)?;
        let decoded = module.code.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { module, decoded })
    }

    /// Runs one launch to its end, from fresh memory.
    pub fn run(&self, job: &Job) -> Result<Outcome> {
        schedule::run(self, job)
    }

    fn instruction(&self, pc: usize) -> Result<&isa::Instruction> {
        if let Some(instruction) = self.decoded[pc].get() {
            return Ok(instruction);
        }
        let instruction = isa::decode(&self.module, pc)?;
        Ok(self.decoded[pc].get_or_init(|| instruction))
    }
}
