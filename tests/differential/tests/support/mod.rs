//! What the tests on the fixed kernels of `cases/` share.

use std::path::Path;
use wavesim::{Arg, Buffer, Job, Program, Type, View};

pub fn read_case(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("cases/{name}.ll"));
    std::fs::read_to_string(path).expect("the case exists")
}

/// A pointer to 32-bit words.
pub fn words(words: impl IntoIterator<Item = u32>) -> Arg {
    let bits = words.into_iter().map(u64::from);
    Arg::Buffer(Buffer::new(Type::U32, bits), View::Pointer)
}

/// One workgroup of a kernel.
pub fn job(kernel: &str, threads: u32, args: impl Into<Vec<Arg>>) -> Job {
    Job {
        kernel: kernel.into(),
        block: [threads, 1, 1],
        args: args.into(),
        fuel: 1_000_000,
        ..Job::default()
    }
}

/// The buffers after a job.
pub fn run(code: &Program, job: &Job) -> Vec<Vec<u32>> {
    let buffers = code.run(job).expect("the kernel runs").buffers;
    let narrow = |buffer: Buffer| buffer.bits.iter().map(|&bits| bits as u32).collect();
    buffers.into_iter().map(narrow).collect()
}
