//! Executes small kernels that are easy to get wrong. Each file in `cases/` says what it is about.

mod support;

use differential::pipeline::{self, Pipeline};
use differential::remarks::Remark;
use differential::target::Target;
use harness::Llvm;
use support::{job, read_case, run, words};
use wavesim::{Arg, Buffer, Job, Program, Shader, Type, View};

/// Each target, and whether `default<O3>` runs after the pass.
const BUILDS: [(Target, bool); 4] = [
    (Target::new("gfx900", 64), true),
    (Target::new("gfx1030", 64), false),
    (Target::new("gfx1100", 32), true),
    (Target::new("gfx1200", 32), false),
];

#[derive(PartialEq)]
enum Expect {
    Rewritten,
    LeftAlone,
    Either,
}

/// Compiles a case for each build, and hands `check` its code and its wave size.
fn each_build(name: &str, expect: Expect, check: impl Fn(&Program, u32)) {
    let (llvm, plugin) = (Llvm::get().unwrap(), harness::plugin().unwrap());
    let mut module = read_case(name);
    if llvm.major() < 22 {
        // The size that `llvm.amdgcn.make.buffer.rsrc` takes had 32 bits.
        module = module
            .replace("i16 4, i64", "i16 4, i32")
            .replace("i16, i64", "i16, i32");
    }
    for (target, optimise_after) in BUILDS {
        println!("{name} on {target:?}");
        let pipeline = Pipeline {
            optimise_after,
            ..Pipeline::plain(target, llvm)
        };
        let steps = pipeline.steps(llvm, Some(&plugin));
        let (assembly, remarks) = pipeline::run(&steps, &module).unwrap();
        check(&Program::parse(&assembly).unwrap(), target.wave);
        let rewritten = |remark: &Remark| remark.passed;
        match expect {
            Expect::Rewritten => assert!(remarks.all().all(rewritten), "{remarks:?}"),
            Expect::LeftAlone => assert!(!remarks.all().any(rewritten), "{remarks:?}"),
            Expect::Either => {}
        }
    }
}

fn zeros(count: u32) -> Arg {
    words((0..count).map(|_| 0))
}

fn floats(values: impl IntoIterator<Item = f32>) -> Arg {
    words(values.into_iter().map(f32::to_bits))
}

fn sorted(mut values: Vec<u32>) -> Vec<u32> {
    values.sort_unstable();
    values
}

/// One wave of a pixel shader, on a buffer of two counters. Each thread gets its id.
fn pixels(wave: u32, live: u64, counters: [u64; 2]) -> Job {
    let counters = Arg::Buffer(Buffer::new(Type::U32, counters), View::Descriptor(0));
    let ids = Arg::Lanes(Buffer::new(Type::U32, 0..wave.into()));
    let shader = Shader {
        wave_size: wave,
        live: vec![live],
        returns: 1,
    };
    Job {
        shader: Some(shader),
        ..job("k", wave, [counters, ids])
    }
}

#[test]
fn every_lane_reloads_after_an_acquire() {
    each_build("acquire_then_reload", Expect::Rewritten, |code, wave| {
        let delay = Arg::Value(Type::U32, 2000);
        let job = Job {
            groups: [2, 1, 1],
            ..job("k", wave, [zeros(1), zeros(2 * wave), zeros(wave), delay])
        };
        assert_eq!(run(code, &job)[2], vec![7; wave as usize]);
    });
}

#[test]
fn a_descriptor_that_adds_the_lane_keeps_lanes_apart() {
    each_build("add_tid_descriptor", Expect::LeftAlone, |code, wave| {
        let after = run(code, &job("k", wave, [zeros(wave)]));
        assert_eq!(after[0], vec![1; wave as usize]);
    });
}

#[test]
fn an_atomic_that_only_reads_gives_every_lane_the_value() {
    each_build("atomic_read", Expect::LeftAlone, |code, wave| {
        let after = run(code, &job("k", wave, [words([42]), zeros(wave)]));
        assert_eq!(after, [vec![42], vec![42; wave as usize]]);
    });
}

#[test]
fn byte_results_wrap_and_spare_their_neighbours() {
    each_build("byte_result", Expect::Rewritten, |code, wave| {
        let out = Arg::Buffer(Buffer::new(Type::U8, vec![0; wave as usize]), View::Pointer);
        let args = [words([0x1122_33f0]), out, Arg::Value(Type::U8, 9)];
        let after = run(code, &job("k", wave, args));
        let byte = |lanes| (0xf0 + 9 * lanes) % 256;
        assert_eq!(after[0], [0x1122_3300 | byte(wave)]);
        let expected = (0..wave).map(byte).collect();
        assert_eq!(sorted(after[1].clone()), sorted(expected));
    });
}

#[test]
fn a_scan_in_a_callee_spares_the_other_lanes() {
    each_build("callee_scan", Expect::Either, |code, wave| {
        let own = |lane| if lane % 2 == 1 { 3 } else { lane };
        let after = run(code, &job("k", wave, [words((0..wave).map(own))]));
        let lanes = |first| after[0].iter().skip(first).step_by(2).map(|v| v - 1000);
        assert!(lanes(0).eq((0..wave).step_by(2)), "{after:?}");
        let sums: Vec<_> = (0..wave / 2).map(|rank| 3 * rank).collect();
        assert_eq!(sorted(lanes(1).collect()), sums);
    });
}

#[test]
fn demoted_lanes_are_not_counted() {
    each_build("demote_between", Expect::Rewritten, |code, wave| {
        let after = run(code, &pixels(wave, 0b0111_1111_1010, [0, 0]));
        assert_eq!(after[0], [9, 5]);
    });
}

#[test]
fn helper_lanes_stay_out_when_the_result_is_a_divisor() {
    each_build("helper_result_divides", Expect::Rewritten, |code, wave| {
        let after = run(code, &pixels(wave, 0b0100_0000_1010, [1, 0]));
        assert_eq!(after[0], [4, 0]);
    });
}

#[test]
fn the_first_lane_gets_the_old_float_bit_for_bit() {
    each_build("fadd_first_lane", Expect::Rewritten, |code, wave| {
        let (payload, infinity) = (f32::from_bits(0xffc0_1234), f32::INFINITY);
        for (old, value) in [
            (-0.0, 1.0),
            (-0.0, 0.0),
            (2.0, infinity),
            (2.0, f32::NAN),
            (payload, 1.0),
        ] {
            let value = Arg::Value(Type::F32, value.to_bits().into());
            let after = run(code, &job("k", wave, [floats([old]), zeros(wave), value]));
            assert!(after[1].contains(&old.to_bits()), "{old}: {after:x?}");
        }
    });
}

#[test]
fn a_sum_that_would_overflow_is_not_regrouped() {
    each_build("fadd_overflow", Expect::Either, |code, _| {
        let after = run(code, &job("k", 2, [floats([-f32::MAX])]));
        assert_eq!(after[0], [f32::MAX.to_bits()]);
    });
}

#[test]
fn a_flat_pointer_to_private_memory_keeps_lanes_apart() {
    each_build("flat_private", Expect::Either, |code, wave| {
        let args = [zeros(wave), zeros(1), Arg::Value(Type::U32, 1)];
        let expected: Vec<_> = (0..wave).map(|lane| 2 * lane + 1).collect();
        assert_eq!(run(code, &job("k", wave, args)), [expected, vec![0]]);
    });
}

#[test]
fn an_address_is_divergent_after_a_divergent_exit() {
    each_build("loop_exit_address", Expect::Either, |code, _| {
        let after = run(code, &job("k", 6, [zeros(6)]));
        assert_eq!(after[0], [2, 1, 1, 1, 1, 0]);
    });
}

#[test]
fn a_value_is_divergent_after_a_divergent_exit() {
    each_build("loop_exit_value", Expect::Rewritten, |code, wave| {
        let after = run(code, &job("k", wave, [zeros(1)]));
        assert_eq!(after[0], [1 + (0..wave).sum::<u32>()]);
    });
}

#[test]
fn an_atomic_in_whole_wave_mode_runs_in_every_lane() {
    each_build("result_feeds_wwm", Expect::LeftAlone, |code, wave| {
        let after = run(code, &job("k", wave, [zeros(1), zeros(wave)]));
        assert_eq!(after[0], [(0..7).sum::<u32>() + wave - 7]);
    });
}

#[test]
fn a_strict_sum_rounds_at_every_step() {
    each_build("strictfp_fadd", Expect::LeftAlone, |code, wave| {
        let after = run(code, &job("k", wave, [floats([16_777_216.0])]));
        assert_eq!(after[0], [16_777_216f32.to_bits()]);
    });
}

#[test]
fn a_strict_maximum_compiles() {
    // The llc of LLVM 18 aborts on this input itself.
    if Llvm::get().unwrap().major() == 18 {
        return;
    }
    each_build("strictfp_fmax", Expect::LeftAlone, |code, wave| {
        let values = floats((0..wave).map(|lane| (lane * 7 % 20) as f32));
        let after = run(code, &job("k", wave, [floats([-1.0]), values]));
        assert_eq!(after[0], [19f32.to_bits()]);
    });
}
