use super::*;
use crate::operator::{Float, Number, Operator};
use crate::target::tests::gfx;

fn atomic(operation: &str, price: Price) -> Atomic {
    let operator = Operator::named(operation).unwrap();
    Atomic {
        operator,
        number: if operator.is_float() {
            Number::Float(Float::Single)
        } else {
            Number::Int(32)
        },
        price,
        values: Values::PerLane,
        used: false,
        volatile: false,
    }
}

fn add(price: Price) -> [Atomic; 1] {
    [atomic("add", price)]
}

/// A kernel's full wave of 64, at a uniform address.
fn at(atomics: &[Atomic]) -> Situation<'_> {
    Situation {
        atomics,
        packs: &[],
        spread: Spread::Uniform,
        key_bits: Some(0),
        activity: Activity {
            lanes: 64,
            mask: Mask::Solid,
        },
        whole_wave: WholeWave::Free,
        maybe_private: false,
        can_sink: false,
        can_relay: false,
        lean: false,
        once_in_shader: false,
    }
}

fn keyed(atomics: &[Atomic], spread: Spread, bits: u32) -> Situation<'_> {
    Situation {
        spread,
        key_bits: Some(bits),
        ..at(atomics)
    }
}

fn with_lanes(atomics: &[Atomic], lanes: u32, mask: Mask) -> Situation<'_> {
    Situation {
        activity: Activity { lanes, mask },
        ..at(atomics)
    }
}

fn plan_with(at: Situation, generation: u32, options: &str) -> Result<Plan, Reason> {
    choose(&at, gfx(generation, 64), &options.parse().unwrap())
}

fn plan(at: Situation) -> Result<Plan, Reason> {
    plan_with(at, 9, "")
}

fn outcome(at: Situation) -> Result<Rewrite, Reason> {
    plan(at).map(|plan| plan.rewrites[0])
}

fn groupings(step: &Step) -> Vec<Grouping> {
    match step {
        Step::Original => Vec::new(),
        Step::Combine(grouping) => vec![*grouping],
        Step::Shared(tree) => groupings(tree),
        Step::Hope {
            grouping,
            otherwise,
            ..
        } => vec![*grouping, *otherwise],
        Step::If(_, then, otherwise) => [groupings(then), groupings(otherwise)].concat(),
        Step::Pack { otherwise, .. } => groupings(otherwise),
    }
}

#[test]
fn only_values_that_differ_are_scanned() {
    let how = |values, used| {
        outcome(at(&[Atomic {
            values,
            used,
            ..atomic("add", Price::Memory)
        }]))
    };
    assert_eq!(how(Values::Uniform, true), Ok(Rewrite::Count));
    assert_eq!(how(Values::Either, true), Ok(Rewrite::Count));
    assert_eq!(how(Values::PerLane, false), Ok(Rewrite::Reduction));
    assert_eq!(how(Values::PerLane, true), Ok(Rewrite::Scan));
}

#[test]
fn the_iterative_scan_serves_without_dpp_and_on_request() {
    for (generation, options) in [(7, ""), (9, "strategy=iterative")] {
        let plan = plan_with(at(&add(Price::Memory)), generation, options).unwrap();
        assert_eq!(plan.step, Step::Combine(Grouping::Wave(Scan::Iterative)));
    }
}

#[test]
fn a_dearer_atomic_pays_for_fewer_lanes() {
    let fewest =
        |price| (1..=64).find(|&lanes| plan(with_lanes(&add(price), lanes, Mask::Solid)).is_ok());
    assert_eq!(
        [Price::CasLoop, Price::Memory, Price::Lds].map(fewest),
        [Some(2), Some(4), Some(10)]
    );
    assert_eq!(
        plan(with_lanes(&add(Price::CasLoop), 1, Mask::Solid)),
        Err(Reason::OneLane)
    );
}

#[test]
fn lanes_that_depend_on_data_are_counted_before_a_scan() {
    let step = plan(with_lanes(&add(Price::Lds), 64, Mask::Unpredictable))
        .unwrap()
        .step;
    assert_eq!(
        step,
        Step::Shared(Box::new(
            Step::Combine(Grouping::Wave(Scan::Dpp)).only_if(Test::Lanes(10))
        ))
    );
}

#[test]
fn whole_wave_mode_is_avoided_where_it_costs_or_crashes() {
    let uses_it = |whole_wave, options| {
        let atomics = add(Price::Memory);
        let plan = plan_with(
            Situation {
                whole_wave,
                ..at(&atomics)
            },
            9,
            options,
        )
        .unwrap();
        groupings(&plan.step).contains(&Grouping::Wave(Scan::Dpp))
    };
    assert!(uses_it(WholeWave::Free, "") && uses_it(WholeWave::Costly, "strategy=dpp"));
    assert!(!uses_it(WholeWave::Costly, "") && !uses_it(WholeWave::Unsafe, "strategy=dpp"));
}

#[test]
fn a_pointer_that_may_be_private_is_tested_first() {
    let atomics = add(Price::Memory);
    let step = plan(Situation {
        maybe_private: true,
        ..at(&atomics)
    })
    .unwrap()
    .step;
    assert_eq!(
        step,
        plan(at(&atomics)).unwrap().step.only_if(Test::NotPrivate)
    );
}

#[test]
fn neighbours_are_packed_and_sink_only_from_a_partial_wave() {
    let (atomics, packs) = ([atomic("fadd", Price::Memory); 3], [vec![0, 1, 2]]);
    for (mask, sinks) in [(Mask::Solid, false), (Mask::Unpredictable, true)] {
        let plan = plan(Situation {
            packs: &packs,
            can_sink: true,
            ..with_lanes(&atomics, 64, mask)
        })
        .unwrap();
        assert_eq!(
            (plan.rewrites, plan.sinks),
            (vec![Rewrite::Packed; 3], sinks)
        );
    }
}

#[test]
fn the_spread_of_the_address_picks_the_grouping() {
    let how = |spread, bits| outcome(keyed(&add(Price::Memory), spread, bits));
    assert_eq!(
        how(Spread::Distinct { consecutive: true }, 32),
        Err(Reason::OwnAddress)
    );
    assert_eq!(how(Spread::Blocks(Some(2)), 32), Err(Reason::FewLanes));
    assert_eq!(how(Spread::Blocks(Some(16)), 32), Ok(Rewrite::Segments));
    assert_eq!(how(Spread::Cyclic(Some(4)), 2), Ok(Rewrite::Segments));
    assert_eq!(how(Spread::Unknown, 2), Ok(Rewrite::Matched));
    assert_eq!(how(Spread::Unknown, 32), Ok(Rewrite::Grouped));
}

#[test]
fn heavy_keys_are_matched_if_narrow_hashed_if_wide_and_ignored_on_lds() {
    let ways = |price, bits| {
        groupings(
            &plan(keyed(&add(price), Spread::Unknown, bits))
                .unwrap()
                .step,
        )
    };
    let runs = Grouping::Runs { across_rows: false };
    assert_eq!(ways(Price::Lds, 8), [runs]);
    assert_eq!(ways(Price::Memory, 8), [runs, Grouping::Match]);
    assert_eq!(ways(Price::Memory, 32), [runs, Grouping::Hash { bits: 6 }]);
    assert_eq!(
        ways(Price::CasLoop, 32),
        [
            Grouping::Runs { across_rows: true },
            Grouping::Hash { bits: 8 }
        ]
    );
}

#[test]
fn volatile_atomics_are_not_grouped() {
    let atomics = [Atomic {
        volatile: true,
        ..atomic("add", Price::Memory)
    }];
    assert_eq!(outcome(at(&atomics)), Ok(Rewrite::Reduction));
    assert_eq!(
        outcome(keyed(&atomics, Spread::Unknown, 2)),
        Err(Reason::Volatile)
    );
}

#[test]
fn lean_plans_take_fewer_regions() {
    let atomics = add(Price::Memory);
    for at in [at(&atomics), keyed(&atomics, Spread::Unknown, 32)] {
        let [full, lean] =
            [false, true].map(|lean| plan(Situation { lean, ..at }).unwrap().regions);
        assert!(lean < full, "{lean} of {full}");
    }
}

#[test]
fn a_relay_needs_most_waves_to_come_by() {
    let atomics = [atomic("fadd", Price::CasLoop)];
    let relays = |mask| {
        let at = Situation {
            can_relay: true,
            ..with_lanes(&atomics, 64, mask)
        };
        plan(at).unwrap().relays
    };
    assert_eq!(
        [Mask::Solid, Mask::Unpredictable].map(relays),
        [true, false]
    );
}

#[test]
fn sums_that_are_handed_out_are_hashed_only_to_spare_a_cas_loop() {
    let hashes = |price, values| {
        let atomics = [Atomic {
            used: true,
            values,
            ..atomic("add", price)
        }];
        let step = plan(keyed(&atomics, Spread::Unknown, 32)).unwrap().step;
        (groupings(&step).iter()).any(|grouping| matches!(grouping, Grouping::Hash { .. }))
    };
    assert!(!hashes(Price::Memory, Values::PerLane));
    assert!(hashes(Price::Memory, Values::Uniform));
    assert!(hashes(Price::CasLoop, Values::PerLane));
}

#[test]
fn lds_is_not_probed_where_data_picks_the_lanes() {
    let under = |price, mask| {
        outcome(Situation {
            activity: Activity { lanes: 64, mask },
            ..keyed(&add(price), Spread::Unknown, 32)
        })
    };
    assert_eq!(under(Price::Lds, Mask::Solid), Ok(Rewrite::Grouped));
    assert_eq!(
        under(Price::Lds, Mask::Unpredictable),
        Err(Reason::FewLanes)
    );
    assert_eq!(
        under(Price::Memory, Mask::Unpredictable),
        Ok(Rewrite::Grouped)
    );
}
