//! Executes kernels whose plain rewrite would meet a fault of LLVM's back end.

mod support;

use differential::pipeline::{self, Pipeline};
use differential::target::Target;
use harness::Llvm;
use support::{job, read_case, run, words};
use wavesim::{Arg, Buffer, Job, Program, Shader, Type};

fn compile(name: &str, target: Target, adjust: impl Fn(&mut Pipeline)) -> Program {
    let (llvm, plugin) = (Llvm::get().unwrap(), harness::plugin().unwrap());
    let mut pipeline = Pipeline::plain(target, llvm);
    adjust(&mut pipeline);
    let (assembly, remarks) =
        pipeline::run(&pipeline.steps(llvm, Some(&plugin)), &read_case(name)).unwrap();
    assert!(remarks.all().any(|remark| remark.passed), "{remarks:?}");
    Program::parse(&assembly).unwrap()
}

fn with_global_isel(name: &str, wave: u32, optimise_after: bool) -> Program {
    compile(name, Target::new("gfx1030", wave), |pipeline| {
        // The plugin supports GlobalISel from LLVM 20 on.
        pipeline.backend.global_isel = pipeline.backend.llvm >= 20;
        pipeline.optimise_after = optimise_after;
    })
}

#[test]
fn a_uniform_boolean_is_not_read_from_an_inactive_lane() {
    let job = job("k", 64, [words([0]), words([0]), Arg::Value(Type::U32, 1)]);
    assert_eq!(
        run(&with_global_isel("uniform_flag", 32, false), &job)[0],
        [63 * 7]
    );
}

#[test]
fn lanes_that_skip_a_sunk_pack_add_nothing() {
    let values = words((0..64).map(|lane| lane % 2 * 5));
    let job = job("k", 64, [words([0; 3]), values, Arg::Value(Type::U32, 3)]);
    assert_eq!(
        run(&with_global_isel("sunk_scalars", 32, false), &job)[0],
        [32 * 5, 32 * 3, 32 * 32]
    );
}

#[test]
fn only_one_lane_sees_the_value_from_before_the_wave() {
    let job = job(
        "k",
        64,
        [words([1]), words([0; 64]), Arg::Value(Type::U32, 6)],
    );
    let mut seen = run(&with_global_isel("scalar_result", 64, true), &job).remove(1);
    seen.sort_unstable();
    assert_eq!(seen, [&[1][..], &[7; 63]].concat());
}

#[test]
fn code_for_any_wave_size_numbers_the_lanes_of_a_shader() {
    let code = compile("required_size", Target::new("gfx1100", 32), |pipeline| {
        pipeline.opt_knows_cpu = false
    });
    let ids = Arg::Lanes(Buffer::new(Type::U32, 0..64));
    let shader = Shader {
        wave_size: 32,
        live: vec![u32::MAX.into(); 2],
        returns: 0,
    };
    let job = Job {
        shader: Some(shader),
        ..job("k", 64, [words([0]), ids])
    };
    assert_eq!(run(&code, &job)[0], [2016f32.to_bits()]);
}

#[test]
fn a_count_times_a_wide_constant_survives_the_optimiser() {
    let code = compile("wide_constant", Target::new("gfx803", 64), |pipeline| {
        pipeline.optimise_after = true
    });
    let total = (i64::MAX as u64).wrapping_mul(37);
    assert_eq!(
        run(&code, &job("k", 37, [words([0, 0])]))[0],
        [total as u32, (total >> 32) as u32]
    );
}

#[test]
fn a_scan_loop_keeps_a_word_of_all_ones() {
    let code = compile("constant_word", Target::new("gfx1200", 64), |pipeline| {
        pipeline.strategy = "iterative";
        pipeline.optimise_after = true;
        pipeline.backend.global_isel = pipeline.backend.llvm >= 22;
    });
    let ids = Arg::Lanes(Buffer::new(Type::U32, 0..8));
    let shader = Shader {
        wave_size: 64,
        live: vec![0xff],
        returns: 0,
    };
    let job = Job {
        shader: Some(shader),
        ..job("k", 8, [words([0, 0]), Arg::Value(Type::U32, 2), ids])
    };
    assert_eq!(run(&code, &job)[0], [u32::MAX, u32::MAX >> 1]);
}
