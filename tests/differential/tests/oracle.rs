//! The oracle accepts serial orders, and nothing else.

use differential::oracle::{Cell, Event, Regrouping, Verdict};
use differential::program::{Op, Type};

/// A thread, an operation, its operand, and what it returned.
type Access = (u32, Op, u64, Option<u64>);

fn verdict(ty: Type, first: u64, accesses: &[Access], last: u64, sums: Regrouping) -> Verdict {
    let event = |&(thread, op, operand, old): &Access| Event {
        thread,
        op,
        operand,
        old,
    };
    let events: Vec<_> = accesses.iter().map(event).collect();
    let cell = Cell {
        ty,
        first,
        last,
        events: &events,
    };
    cell.judge(sums)
}

fn accepts(ty: Type, first: u64, accesses: &[Access], last: u64) -> bool {
    match verdict(ty, first, accesses, last, Regrouping::Lanes) {
        Verdict::Undecided => panic!("undecided: {accesses:?}"),
        verdict => verdict == Verdict::Right,
    }
}

fn float(value: f32) -> u64 {
    value.to_bits().into()
}

#[test]
fn an_untouched_cell_must_keep_its_bits() {
    assert!(accepts(Type::Float, float(-0.0), &[], float(-0.0)));
    assert!(!accepts(Type::Float, float(-0.0), &[], float(0.0)));
}

#[test]
fn returned_values_must_form_one_chain() {
    let adds = |a, b| [(0, Op::Add, 2, Some(a)), (1, Op::Add, 3, Some(b))];
    assert!(accepts(Type::I32, 10, &adds(10, 12), 15));
    assert!(accepts(Type::I32, 10, &adds(13, 10), 15));
    assert!(!accepts(Type::I32, 10, &adds(10, 10), 15));
    assert!(!accepts(Type::I32, 10, &adds(10, 12), 12));
}

#[test]
fn a_cycle_apart_from_the_chain_is_no_order() {
    let xors = |a, b| {
        let others = [(1, Op::Xor, 4, Some(a)), (2, Op::Xor, 4, Some(b))];
        [(0, Op::Xor, 1, Some(0)), others[0], others[1]]
    };
    assert!(accepts(Type::I8, 0, &xors(1, 5), 1));
    assert!(!accepts(Type::I8, 0, &xors(8, 12), 1));
}

#[test]
fn a_thread_keeps_its_own_order() {
    let twice = |a, b| [(0, Op::Add, 1, Some(a)), (0, Op::Add, 1, Some(b))];
    assert!(accepts(Type::I32, 0, &twice(0, 1), 2));
    assert!(!accepts(Type::I32, 0, &twice(1, 0), 2));
    let swaps = [(0, Op::Xchg, 1, None), (0, Op::Xchg, 2, None)];
    assert!(accepts(Type::I32, 0, &swaps, 2));
    assert!(!accepts(Type::I32, 0, &swaps, 1));
}

#[test]
fn a_load_sees_its_own_thread_and_any_part_of_another() {
    let sees = |seen| {
        let own = [(0, Op::Add, 1, None), (0, Op::Load, 0, Some(seen))];
        let rest = [(0, Op::Add, 2, None), (1, Op::Add, 8, None)];
        accepts(Type::I32, 0, &[own, rest].concat(), 11)
    };
    assert_eq!((0..12).filter(|&v| sees(v)).collect::<Vec<_>>(), [1, 9]);
}

#[test]
fn an_overflow_that_no_order_has_is_wrong() {
    let huge = 2f32.powi(127);
    let adds = [0, 1].map(|thread| (thread, Op::FAdd, float(huge), None));
    let ends_as = |last| accepts(Type::Float, float(-huge), &adds, float(last));
    assert!(ends_as(huge));
    assert!(!ends_as(f32::INFINITY));
}

#[test]
fn sums_that_round_are_judged_only_if_they_may_not_be_regrouped() {
    let adds = [0, 1].map(|thread| (thread, Op::FAdd, float(1.0), None));
    let first = float(16_777_216.0);
    let judge = |last, sums| verdict(Type::Float, first, &adds, last, sums);
    assert_eq!(judge(first, Regrouping::None), Verdict::Right);
    assert!(matches!(
        judge(first + 1, Regrouping::None),
        Verdict::Wrong(_)
    ));
    assert_eq!(judge(first + 1, Regrouping::Lanes), Verdict::Undecided);
}

#[test]
fn the_first_value_comes_back_with_its_payload() {
    let adds = |old| [(0, Op::FAdd, float(1.0), Some(old))];
    assert!(accepts(
        Type::Float,
        0x7fc00005,
        &adds(0x7fc00005),
        0xffc00000
    ));
    assert!(!accepts(
        Type::Float,
        0x7fc00005,
        &adds(0x7fc00000),
        0xffc00000
    ));
}
