//! What to run, and what came of it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::data::{Arg, Buffer};

/// One launch of a kernel or a shader.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Job {
    /// The assembly file. Only the command line reads it.
    pub asm: PathBuf,
    /// The kernel or shader to launch.
    pub kernel: String,
    /// Workgroups in x, y and z.
    pub groups: [u32; 3],
    /// Threads of a workgroup in x, y and z.
    pub block: [u32; 3],
    pub args: Vec<Arg>,
    /// Picks the garbage that registers, LDS and scratch start with.
    pub seed: u64,
    /// Whether `seed` also picks the order of waves, and of the lanes of each atomic.
    pub shuffle: bool,
    /// The most wave instructions to execute.
    pub fuel: u64,
    /// Bytes of LDS beyond what the kernel declares.
    pub dynamic_lds: u32,
    /// Present when `kernel` names a graphics shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shader: Option<Shader>,
}

impl Default for Job {
    fn default() -> Self {
        Self {
            asm: PathBuf::new(),
            kernel: String::new(),
            groups: [1; 3],
            block: [1; 3],
            args: Vec::new(),
            seed: 0,
            shuffle: false,
            fuel: 100_000_000,
            dynamic_lds: 0,
            shader: None,
        }
    }
}

/// What a driver would know about a shader, and the assembly does not say.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shader {
    /// 32 or 64, as the shader was compiled.
    pub wave_size: u32,
    /// The initial exec mask of each wave. Waves beyond the list have all their threads.
    #[serde(default)]
    pub live: Vec<u64>,
    /// How many VGPRs, from `v0` up, the shader returns.
    #[serde(default)]
    pub returns: u32,
}

/// The final memory of a job, and what it cost.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Outcome {
    /// The buffers among the arguments, in order.
    pub buffers: Vec<Buffer>,
    /// Wave instructions executed.
    pub instructions: u64,
    /// Atomic instructions executed with at least one lane.
    pub atomic_instructions: u64,
    /// Lanes that performed an atomic.
    pub atomic_lanes: u64,
    /// Modelled issue slots.
    pub slots: u64,
    /// For each VGPR that a shader returns, its value in each thread; `None` if the thread was
    /// not active at the end.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub returned: Vec<Vec<Option<u32>>>,
}
