//! Executes the AMD GPU assembly that LLVM writes. `README.md` describes jobs and the machine.

mod data;
mod job;

pub use data::{Arg, Buffer, Type, View};
pub use job::{Job, Outcome, Shader};

/// An assembly file, with any number of kernels and shaders.
pub struct Program;

impl Program {
    pub fn parse(_text: &str) -> anyhow::Result<Self> {
        Ok(Self)
    }

    pub fn run(&self, _job: &Job) -> anyhow::Result<Outcome> {
        anyhow::bail!("the executor is not written yet")
    }
}
