//! Ordinary code gives the same results in wavesim as on the host.

use std::path::Path;
use std::sync::OnceLock;

use harness::{Llvm, Tool};
use wavesim::{Arg, Buffer, Job, Program, Type, View};

fn clang() -> Tool {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus/corpus.cpp");
    let exact = "-std=c++17 -ffp-contract=off -Xclang -ffloat16-excess-precision=none";
    Llvm::get()
        .unwrap()
        .tool("clang")
        .args(exact.split(' '))
        .arg("-include")
        .arg(source)
}

/// The inputs, and then the name and the results of each case.
fn on_host() -> &'static [(String, Buffer)] {
    static ROWS: OnceLock<Vec<(String, Buffer)>> = OnceLock::new();
    ROWS.get_or_init(|| {
        let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join("corpus-host");
        clang()
            .args("-O1 -x c++ - -lm -o".split(' '))
            .arg(&program)
            .run()
            .unwrap();
        let row = |line: &str| {
            let (name, numbers) = line.split_once(' ').unwrap();
            (
                name.into(),
                Buffer::new(Type::U64, numbers.split(' ').map(|n| n.parse().unwrap())),
            )
        };
        Tool::new(program)
            .run()
            .unwrap()
            .stdout
            .lines()
            .map(row)
            .collect()
    })
}

fn check(cpu: &str, flags: &str) {
    let device = "--offload-device-only -nogpuinc -nogpulib -fno-gpu-flush-denormals-to-zero";
    let command = format!("--offload-arch={cpu} {device} {flags} -S -o - -x hip -");
    let assembly = clang().args(command.split(' ')).run().unwrap().stdout;
    let program = Program::parse(&assembly).unwrap();
    let ((_, inputs), cases) = on_host().split_first().unwrap();
    assert!(cases.len() > 100);
    for (name, expected) in cases {
        let threads = expected.bits.len() as u32;
        let results = Buffer::new(Type::U64, vec![0; expected.bits.len()]);
        let args = [results, inputs.clone()].map(|buffer| Arg::Buffer(buffer, View::Pointer));
        for (unit, groups, block) in [("vector", 1, threads), ("scalar", threads, 1)] {
            let job = Job {
                kernel: format!("{unit}_{name}"),
                groups: [groups, 1, 1],
                block: [block, 1, 1],
                args: args.to_vec(),
                ..Job::default()
            };
            assert_eq!(
                &program.run(&job).unwrap().buffers[0],
                expected,
                "{}",
                job.kernel
            );
        }
    }
}

#[test]
fn gfx900() {
    check("gfx900", "-O2");
}

#[test]
fn gfx942() {
    check("gfx942", "-O3");
}

#[test]
fn gfx1030_unoptimised() {
    check("gfx1030", "-O0");
}

#[test]
fn gfx1100() {
    check("gfx1100", "-O2");
}

#[test]
fn gfx1200_in_wave64() {
    check("gfx1200", "-O2 -mwavefrontsize64");
}
