//! What single instructions do, above all at the edges that compiled code seldom reaches.

use wavesim::{Arg, Buffer, Job, Outcome, Program, Shader, Type};

/// What a lane of `v1` holds if nothing writes it.
const KEPT: u32 = 999;
const ALL: u64 = u64::MAX;

/// Runs one wave of 64 with `100 + lane` in `v0` and `KEPT` in `v1`.
fn run_with(cpu: &str, live: u64, code: &str, job: Job) -> anyhow::Result<Outcome> {
    let text = format!(".amdgcn_target \"amdgcn--{cpu}\"\nmain:\n{code}\ns_mov_b64 exec, -1");
    let lanes = [
        Buffer::new(Type::U32, 100..164),
        Buffer::new(Type::U32, [KEPT.into(); 64]),
    ];
    Program::parse(&text)?.run(&Job {
        kernel: "main".into(),
        block: [64, 1, 1],
        args: lanes.map(Arg::Lanes).into(),
        shader: Some(Shader {
            wave_size: 64,
            live: vec![live],
            returns: 2,
        }),
        ..job
    })
}

fn v1(outcome: &Outcome) -> Vec<u32> {
    outcome.returned[1]
        .iter()
        .map(|value| value.unwrap())
        .collect()
}

/// Checks what some lanes of `v1` hold after the code.
#[track_caller]
fn check(cpu: &str, live: u64, code: &str, expected: &[(usize, u32)]) {
    let values = v1(&run_with(cpu, live, code, Job::default()).unwrap());
    let actual: Vec<_> = expected
        .iter()
        .map(|&(lane, _)| (lane, values[lane]))
        .collect();
    assert_eq!(actual, expected, "{code}");
}

#[test]
fn dpp_controls_pick_their_sources() {
    let cases: [(&str, &[(usize, u32)]); 15] = [
        ("quad_perm:[3,0,0,1]", &[(4, 107), (5, 104), (7, 105)]),
        ("row_shl:3", &[(0, 103), (12, 115), (13, KEPT)]),
        ("row_shr:3", &[(18, KEPT), (19, 116)]),
        ("row_ror:3", &[(16, 129), (19, 116)]),
        ("row_share:5", &[(0, 105), (63, 153)]),
        ("row_xmask:6", &[(17, 123)]),
        ("row_mirror", &[(16, 131)]),
        ("row_half_mirror", &[(9, 114)]),
        (
            "row_bcast:15",
            &[(15, KEPT), (16, 115), (47, 131), (48, 147)],
        ),
        ("row_bcast:31", &[(31, KEPT), (32, 131), (63, 131)]),
        ("wave_shl:1", &[(15, 116), (63, KEPT)]),
        ("wave_shr:1", &[(0, KEPT), (32, 131)]),
        ("wave_rol:1", &[(63, 100)]),
        ("wave_ror:1", &[(0, 163)]),
        ("dpp8:[7,7,0,1,2,3,4,5]", &[(8, 115), (10, 108)]),
    ];
    for (control, expected) in cases {
        check(
            "gfx900",
            ALL,
            &format!("v_mov_b32_dpp v1, v0 {control}"),
            expected,
        );
    }
}

#[test]
fn dpp_masks_stop_writes_but_not_reads() {
    let code = "v_mov_b32_dpp v1, v0 row_shr:1 row_mask:0xa bank_mask:0x2 bound_ctrl:1";
    check(
        "gfx900",
        ALL,
        code,
        &[(4, KEPT), (16, KEPT), (20, 119), (24, KEPT), (55, 154)],
    );
}

#[test]
fn dpp_sources_that_are_missing_or_inactive() {
    // Lane 0 has no source, and lane 3's source is inactive.
    for (modifiers, first, third) in [
        ("", KEPT, KEPT),
        ("bound_ctrl:1", 100, 103),
        ("fi:1", KEPT, 205),
        ("bound_ctrl:1 fi:1", 100, 205),
    ] {
        let code = format!("v_add_nc_u32_dpp v1, v0, v0 row_shr:1 {modifiers}");
        check(
            "gfx1030",
            !4,
            &code,
            &[(0, first), (2, KEPT), (3, third), (4, 207)],
        );
    }
    check(
        "gfx1030",
        !4,
        "v_mov_b32_dpp v1, v0 dpp8:[2,2,2,2,2,2,2,2]",
        &[(0, 0)],
    );
}

#[test]
fn dpp_on_comparisons_and_pairs() {
    let compare = "v_cmp_lt_u32 vcc, v0, v0 row_shr:1\nv_mov_b32 v1, vcc_lo";
    check("gfx1100", ALL, compare, &[(0, 0xfffe_fffe)]);
    let pair = "v_mov_b32 v3, v0\nv_mov_b64_dpp v[0:1], v[2:3] row_newbcast:2";
    check("gfx942", ALL, pair, &[(16, 118)]);
}

#[test]
fn permlane_reads_within_or_across_rows() {
    let picks = "s_mov_b32 s0, 0x21\ns_mov_b32 s1, 0xf0000000\n";
    let code = |rest| format!("{picks}v_{rest}");
    check(
        "gfx1030",
        ALL,
        &code("permlane16_b32 v1, v0, s0, s1"),
        &[(17, 118), (31, 131)],
    );
    check(
        "gfx1030",
        ALL,
        &code("permlanex16_b32 v1, v0, s0, s1"),
        &[(17, 102), (32, 149)],
    );
    check(
        "gfx1030",
        !2,
        &code("permlane16_b32 v1, v0, s0, s1"),
        &[(0, KEPT)],
    );
    check(
        "gfx1030",
        !2,
        &code("permlane16_b32 v1, v0, s0, s1 op_sel:[1,0]"),
        &[(0, 101)],
    );
    check(
        "gfx1030",
        !2,
        &code("permlane16_b32 v1, v0, s0, s1 op_sel:[0,1]"),
        &[(0, 0)],
    );
    check(
        "gfx1100",
        1,
        "v_permlane64_b32 v1, v0",
        &[(0, 132), (32, KEPT)],
    );
    check(
        "gfx950",
        ALL,
        "v_permlane16_swap_b32_e32 v1, v0",
        &[(0, KEPT), (17, 101), (48, 132)],
    );
    check(
        "gfx950",
        ALL,
        "v_permlane32_swap_b32_e32 v0, v1",
        &[(1, 133), (33, KEPT)],
    );
}

#[test]
fn permutes_read_zero_from_inactive_lanes_and_may_stay_in_their_half() {
    let code = "v_mov_b32 v2, 160\nds_bpermute_b32 v1, v2, v0 offset:4";
    check("gfx900", ALL, code, &[(0, 141), (63, 141)]);
    check("gfx1100", ALL, code, &[(0, 109), (63, 141)]);
    check("gfx1200", ALL, code, &[(0, 141)]);
    check("gfx900", 1, code, &[(0, 0)]);
    check(
        "gfx900",
        0xff,
        "v_mov_b32 v2, 8\nds_permute_b32 v1, v2, v0",
        &[(1, 0), (2, 107)],
    );
}

#[test]
fn swizzles() {
    for (pattern, source) in [
        ("swizzle(SWAP,16)", 53),
        ("swizzle(REVERSE,8)", 34),
        ("swizzle(BROADCAST,4,2)", 38),
        ("swizzle(QUAD_PERM,0,3,0,0)", 39),
        ("swizzle(BITMASK_PERM,\"1ipp0\")", 60),
        ("swizzle(ROTATE,0,30)", 35),
        ("0x41f", 36),
    ] {
        let code = format!("ds_swizzle_b32 v1, v0 offset:{pattern}");
        check("gfx900", ALL, &code, &[(37, 100 + source)]);
    }
}

#[test]
fn lane_reads_and_writes_ignore_exec() {
    check(
        "gfx900",
        1,
        "v_readlane_b32 s0, v0, 40\nv_writelane_b32 v1, s0, 9",
        &[(9, 140)],
    );
    check(
        "gfx900",
        0x30,
        "v_readfirstlane_b32 s0, v0\nv_mov_b32 v1, s0",
        &[(5, 104)],
    );
    let rank = "v_mbcnt_lo_u32_b32 v1, exec_lo, 0\nv_mbcnt_hi_u32_b32 v1, exec_hi, v1";
    check(
        "gfx900",
        0x8000_0001_0000_0006,
        rank,
        &[(1, 0), (32, 2), (63, 3)],
    );
}

#[test]
fn scalar_bit_operations() {
    for (code, expected) in [
        ("s_wqm_b32 s0, 0x10204", 0xf0f0f),
        ("s_quadmask_b32 s0, 0x10204", 0x15),
        ("s_bitreplicate_b64_b32 s[0:1], 0x85", 0xc033),
        ("s_bcnt0_i32_b64 s0, 7", 61),
        ("s_ff1_i32_b64 s0, 0", u32::MAX),
        ("s_flbit_i32_b64 s0, 5", 61),
        ("s_flbit_i32 s0, -5", 29),
        ("s_bfm_b32 s0, 3, 4", 0x70),
        ("s_bfe_i32 s0, 0xa0, 0x40004", -6i32 as u32),
        ("s_movk_i32 s0, 0xfff0\ns_mulk_i32 s0, 0x3", -48i32 as u32),
        ("s_add_u32 s0, -1, 1\ns_addc_u32 s0, 0, 0", 1),
        ("s_add_i32 s0, -1, 1\ns_cselect_b32 s0, 1, 2", 2),
    ] {
        check(
            "gfx900",
            ALL,
            &format!("{code}\nv_mov_b32 v1, s0"),
            &[(0, expected)],
        );
    }
}

#[test]
fn parts_of_registers() {
    let sdwa = "v_add_u32_sdwa v1, v0, sext(v1) dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE \
        src0_sel:DWORD src1_sel:BYTE_0";
    check("gfx900", ALL, sdwa, &[(0, 75 << 16 | KEPT)]);
    check(
        "gfx1100",
        ALL,
        "v_add_nc_u16 v1.h, v0.l, 1",
        &[(0, 101 << 16 | KEPT)],
    );
    let short = "v_mov_b32 v1, -1\nv_max_u16 v1, v0, v0";
    check("gfx900", ALL, short, &[(0, 100)]);
    check("gfx1030", ALL, short, &[(0, 0xffff_0000 | 100)]);
}

#[test]
fn both_halves_of_a_dual_instruction_read_first() {
    let code = "v_dual_mov_b32 v0, v1 :: v_dual_add_nc_u32 v1, v0, v1";
    check("gfx1100", ALL, code, &[(1, 101 + KEPT)]);
}

#[test]
fn float_extremes_order_zeros_and_drop_or_spread_nans() {
    for (code, expected) in [
        ("v_min_f32 v1, 0, 0x80000000", 0x8000_0000),
        ("v_max_f32 v1, 0x80000000, 0", 0),
        ("v_max_num_f32 v1, 0x7fc00000, -1.0", 0xbf80_0000),
        ("v_maximum_f32 v1, 0x7fc00000, -1.0", 0x7fc0_0000),
        ("s_denorm_mode 12\nv_add_f32 v1, v0, v0", 0),
    ] {
        check("gfx1200", ALL, code, &[(0, expected)]);
    }
}

#[test]
fn guarded_subtractions_stop_at_zero_or_leave_the_rest() {
    for (operation, last) in [("sub_clamp", 0), ("cond_sub", KEPT % 400)] {
        let start = "v_mov_b32 v2, 0\nv_mov_b32 v3, 400\nds_store_b32 v2, v1";
        let code = format!("{start}\nds_{operation}_rtn_u32 v1, v2, v3");
        check("gfx1200", ALL, &code, &[(1, KEPT - 400), (63, last)]);
    }
}

/// Every lane adds 1 to a cell of LDS that starts at 0, and keeps the old value.
const TICKETS: &str =
    "v_mov_b32 v2, 0\nv_mov_b32 v3, 1\nds_write_b32 v2, v2\nds_add_rtn_u32 v1, v2, v3";

#[test]
fn atomics_are_priced_by_their_crowd() {
    let figures = |live| {
        let outcome = run_with("gfx900", live, TICKETS, Job::default()).unwrap();
        (
            outcome.atomic_instructions,
            outcome.atomic_lanes,
            outcome.slots - outcome.instructions,
        )
    };
    assert_eq!(
        [0, 3, ALL].map(figures),
        [(0, 0, 0), (1, 2, 9), (1, 64, 192)]
    );
}

#[test]
fn a_seed_picks_the_garbage_and_the_order_of_lanes() {
    let run = |code, seed, shuffle| {
        v1(&run_with(
            "gfx900",
            ALL,
            code,
            Job {
                seed,
                shuffle,
                ..Job::default()
            },
        )
        .unwrap())
    };
    let ascending: Vec<_> = (0..64).collect();
    assert_eq!(run(TICKETS, 1, false), ascending);
    let mut shuffled = run(TICKETS, 1, true);
    assert_ne!(shuffled, ascending);
    shuffled.sort_unstable();
    assert_eq!(shuffled, ascending);
    for garbage in ["v_mov_b32 v1, v9", "v_mov_b32 v1, s9", "ds_read_b32 v1, v0"] {
        assert_eq!(run(garbage, 1, false), run(garbage, 1, false));
        assert_ne!(run(garbage, 1, false), run(garbage, 2, false));
    }
}

#[test]
fn errors_name_their_line() {
    for (code, reason) in [
        ("v_frobnicate_b32 v1, v0", "unknown instruction"),
        (
            "v_mov_b32 v1, v0 sideways:1",
            "unknown modifier `sideways:1`",
        ),
        ("v_mov_b32_dpp v1, v0 row_twist:1", "unknown DPP control"),
        ("v_mov_b32 v1, q7", "unknown operand `q7`"),
        ("v_add_f32 v1, v0", "wrong number of operands"),
        (
            "global_load_b32 v1, v[0:1], off",
            "stray global address 0x3e700000064",
        ),
        ("ds_load_b32 v1, v0 offset:65535", "stray LDS address"),
        (
            "scratch_load_b32 v1, off, off offset:-4",
            "stray scratch address",
        ),
        ("ds_add_u32 v0, v1", "misaligned atomic at 0x65"),
        ("s_setpc_b64 s[0:1]", "no instruction at"),
        ("s_barrier_wait -1", "deadlock"),
        ("s_branch main", "out of fuel"),
        ("s_trap 2", "the program traps"),
    ] {
        let job = Job {
            fuel: 1000,
            ..Job::default()
        };
        let error = format!("{:#}", run_with("gfx1200", ALL, code, job).unwrap_err());
        assert!(
            error.starts_with(&format!("line 3: `{code}`: {reason}")),
            "{error}"
        );
    }
}
