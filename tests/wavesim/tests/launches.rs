//! Compiled kernels and shaders find their arguments, their ids and their memory.

use std::fmt::Write;
use std::sync::LazyLock;

use harness::Llvm;
use wavesim::{Arg, Buffer, Job, Program, Shader, Type, View};

const CPUS: [&str; 6] = [
    "gfx803", "gfx900", "gfx90a", "gfx1030", "gfx1100", "gfx1200",
];

static KERNELS: LazyLock<[Program; 6]> =
    LazyLock::new(|| CPUS.map(|cpu| compile(include_str!("launches/kernels.ll"), "amdhsa", cpu)));

fn compile(ir: &str, system: &str, cpu: &str) -> Program {
    let flags = [
        format!("-mtriple=amdgcn-amd-{system}"),
        format!("-mcpu={cpu}"),
    ];
    let llc = Llvm::get().unwrap().tool("llc").args(flags);
    let llc = llc.arg("-amdgpu-atomic-optimizer-strategy=None");
    Program::parse(&llc.pipe(ir).unwrap().stdout).unwrap()
}

fn zeros(count: usize, view: View) -> Arg {
    Arg::Buffer(Buffer::new(Type::U32, vec![0; count]), view)
}

fn job(kernel: &str, block: [u32; 3], args: Vec<Arg>) -> Job {
    Job {
        kernel: kernel.into(),
        block,
        args,
        ..Job::default()
    }
}

#[test]
fn every_thread_has_its_own_ids() {
    let args = vec![zeros(1, View::Pointer), zeros(210, View::Pointer)];
    let job = Job {
        groups: [1, 1, 2],
        ..job("ids", [7, 5, 3], args)
    };
    let digits =
        |n: u64| 0x25_0000 | (n / 105) << 12 | (n / 35 % 3) << 8 | (n / 7 % 5) << 4 | (n % 7);
    for program in &*KERNELS {
        let mut stored = program.run(&job).unwrap().buffers.remove(1).bits;
        stored.sort_unstable();
        assert_eq!(stored, (0..210).map(digits).collect::<Vec<_>>());
    }
}

#[test]
fn barriers_hold_in_any_order_of_waves() {
    let job = job("barriers", [200, 1, 1], vec![zeros(200, View::Pointer)]);
    for (program, seed) in KERNELS.iter().zip(0..) {
        let outcome = program
            .run(&Job {
                seed,
                shuffle: true,
                ..job.clone()
            })
            .unwrap();
        assert_eq!(outcome.buffers[0].bits, [199 * 100; 200]);
    }
}

#[test]
fn descriptors_drop_what_is_out_of_range() {
    let views = [
        (3, View::Descriptor(0)),
        (4, View::Descriptor(8)),
        (8, View::Image([2, 2, 2])),
    ];
    let job = job(
        "resources",
        [64, 1, 1],
        views.map(|(count, view)| zeros(count, view)).into(),
    );
    for program in &*KERNELS {
        let buffers = program.run(&job).unwrap().buffers;
        assert_eq!(buffers[0].bits, [1, 1, 1]);
        assert_eq!(buffers[1].bits, [0, 1, 0, 1]);
        assert_eq!(buffers[2].bits, [0, 0, 0, 0, 0, 1, 0, 1]);
    }
}

#[test]
fn helper_lanes_compute_but_touch_no_memory() {
    for (system, cpu, wave_size) in [
        ("amdpal", "gfx900", 64),
        ("mesa3d", "gfx1030", 32),
        ("amdpal", "gfx1200", 32),
    ] {
        let program = compile(include_str!("launches/pixel.ll"), system, cpu);
        let args = vec![
            zeros(1, View::Descriptor(0)),
            Arg::Lanes(Buffer::new(Type::U32, 10..18)),
        ];
        let shader = Some(Shader {
            wave_size,
            live: vec![0b0100_0011],
            returns: 1,
        });
        let outcome = program
            .run(&Job {
                shader,
                ..job("pixel", [8, 1, 1], args)
            })
            .unwrap();
        assert_eq!(outcome.buffers[0].bits, [10 + 16]);
        assert_eq!(
            outcome.returned,
            [[Some(13), None, None, None, None, None, Some(17), None]]
        );
    }
}

/// The first LLVM that has it, an operation, its operand, and memory before and after.
const ATOMICS: [(u32, &str, &str, u64, u64); 23] = [
    (18, "xchg", "i64 7", 1 << 40, 7),
    (18, "sub", "i64 7", 1 << 32, 0xffff_fff9),
    (18, "add", "i8 7", 0x1ff, 0x106),
    (18, "max", "i16 -2", 0x1_8000, 0x1_fffe),
    (18, "nand", "i32 6", 3, 0xffff_fffd),
    (18, "and", "i32 6", 3, 2),
    (18, "or", "i32 6", 3, 7),
    (18, "xor", "i32 6", 3, 5),
    (18, "min", "i32 -1", 3, 0xffff_ffff),
    (18, "umin", "i32 -1", 3, 3),
    (18, "max", "i64 -1", 3, 3),
    (18, "umax", "i64 -1", 3, u64::MAX),
    (18, "uinc_wrap", "i32 3", 3, 0),
    (18, "udec_wrap", "i32 9", 0, 9),
    (20, "usub_cond", "i32 9", 3, 3),
    (18, "fadd", "float 1.0", 0x4000_0000, 0x4040_0000),
    (18, "fadd", "double 1.0", 0x4000 << 48, 0x4008 << 48),
    (18, "fmax", "float -1.0", 0xc000_0000, 0xbf80_0000),
    (18, "fmin", "float 1.0", 0x7fc0_0000, 0x3f80_0000),
    (18, "fmin", "double -1.0", 0x4000 << 48, 0xbff0 << 48),
    (18, "fsub", "half 1.0", 0x7_4000, 0x7_3c00),
    (
        19,
        "fadd",
        "<2 x half> <half 1.0, half 2.0>",
        0x4000_4000,
        0x4400_4200,
    ),
    (
        19,
        "fadd",
        "<2 x bfloat> <bfloat 1.0, bfloat 2.0>",
        0x4000_4000,
        0x4080_4040,
    ),
];

#[test]
fn atomics_update_memory_and_return_the_old_value() {
    let llvm = Llvm::get().unwrap();
    let known = ATOMICS.iter().filter(|atomic| atomic.0 <= llvm.major());
    let cases: Vec<_> = known
        .flat_map(|atomic| [0, 1, 3].map(|space| (atomic, space)))
        .collect();
    let mut ir = String::from("@lds = internal addrspace(3) global i64 poison\n!0 = !{}\n");
    for (index, ((_, operation, operand, ..), space)) in cases.iter().enumerate() {
        let ty = &operand[..operand
            .find("> <")
            .map_or(operand.find(' ').unwrap(), |at| at + 1)];
        let cell = format!(
            "ptr addrspace({space}) {}",
            if *space == 3 { "@lds" } else { "%cell" }
        );
        let pointer = format!("ptr addrspace({})", space % 3);
        // Without these, most float atomics become compare-and-swap loops.
        let native = ", !amdgpu.no.fine.grained.memory !0, !amdgpu.ignore.denormal.mode !0";
        let hints = if operation.starts_with('f') {
            native
        } else {
            ""
        };
        writeln!(
            ir,
            "define amdgpu_kernel void @k{index}({pointer} %cell, ptr addrspace(1) %out) {{
               %before = load i64, {pointer} %cell
               store volatile i64 %before, {cell}
               %old = atomicrmw {operation} {cell}, {operand} syncscope(\"agent\") seq_cst{hints}
               %after = load volatile i64, {cell}
               store i64 %after, {pointer} %cell
               store {ty} %old, ptr addrspace(1) %out
               ret void
             }}"
        )
        .unwrap();
    }
    for cpu in [
        "gfx803", "gfx900", "gfx942", "gfx1030", "gfx1100", "gfx1200",
    ] {
        let program = compile(&ir, "amdhsa", cpu);
        for (index, &(&(_, operation, operand, before, after), space)) in cases.iter().enumerate() {
            // The old value overwrites as many bytes of its copy as it has.
            let cell = Arg::Buffer(Buffer::new(Type::U64, [before]), View::Pointer);
            let job = job(&format!("k{index}"), [1; 3], vec![cell; 2]);
            let buffers = program.run(&job).unwrap().buffers;
            let context = format!("{operation} {operand} in space {space} on {cpu}");
            assert_eq!(
                [buffers[0].bits[0], buffers[1].bits[0]],
                [after, before],
                "{context}"
            );
        }
    }
}

#[test]
fn jobs_keep_every_bit_through_json() {
    let floats = Buffer::new(
        Type::F32,
        [0x7fc0_0001, 0xff80_0000, 0x8000_0000, 1, 0x3dcc_cccd],
    );
    let args = vec![
        Arg::Buffer(floats, View::Image([5, 1, 1])),
        Arg::Value(Type::F64, 0x3fb9_9999_9999_999a),
        Arg::Lanes(Buffer::new(Type::I16, [0x8000])),
    ];
    let job = job("k", [1; 3], args);
    assert_eq!(
        serde_json::from_str::<Job>(&serde_json::to_string(&job).unwrap()).unwrap(),
        job
    );
    for bad in [
        r#"{"type": "u8", "value": 256}"#,
        r#"{"type": "u32", "value": 1, "buffer": []}"#,
    ] {
        assert!(serde_json::from_str::<Arg>(bad).is_err(), "{bad}");
    }
}
