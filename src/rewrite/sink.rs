//! Moves conditional atomics to the block where the wave is whole again, to pack them there.
//!
//! ```text
//! if (c) {                  if (c) { v = ...; w = ... } else { v = w = identity }
//!     atomic(p, v)    =>    if (any(c)) {
//!     atomic(q, w)              if (wave is full) pack(p, v, q, w)
//! }                             else if (c) { atomic(p, v); atomic(q, w) }
//!                           }
//! ```

use super::Carried;
use super::frame::{Frame, Task};
use super::pack::address_by_slot;
use crate::facts::neighbours::Join;
use crate::facts::{Form, Operand};
use crate::llvm::{IntPredicate, Type, Value};
use crate::plan::Step;
use crate::wave::Keys;

impl<'a> Frame<'a> {
    /// `otherwise` serves the lanes that came through the cluster's block, when packing does not.
    pub(super) fn sink(&self, join: &Join, otherwise: &Step) -> Vec<Value> {
        let (wave, build) = (self.wave, self.wave.build);
        // `elsewhere` is never poison: LLVM would take the phi for uniform, in lanes that never set it.
        let arriving = |value: Value, elsewhere: Value| {
            let phi = build.phi(join.block, value.ty());
            for from in join.block.predecessors() {
                phi.add_incoming(
                    if from == join.branch.parent() {
                        value
                    } else {
                        elsewhere
                    },
                    from,
                );
            }
            phi
        };
        // A boolean would be a mask, which the back end spreads over the lanes to take its ballot.
        let came = arriving(wave.in_each_lane(build.i32(1)), build.i32(0));
        let values: Vec<_> = self
            .tasks
            .iter()
            .map(|task| {
                let value = if task.operand == Operand::Uniform {
                    wave.in_each_lane(task.value)
                } else {
                    task.value
                };
                arriving(value, task.math.operand(task.math.identity()))
            })
            .collect();
        build.seek(join.block.start());
        let came = build.compare_with(IntPredicate::NE, came, 0);
        let comers = wave.ballot(came);
        let body = || {
            let mut carried = Carried::default();
            carried.bring(build, &join.addresses, |value| {
                wave.read_lane(arriving(value, value.ty().zero()), wave.lowest(comers))
            });
            let moved = |(task, &value): (&Task<'a>, &Value)| {
                let mut forms = task.forms.clone();
                forms
                    .iter_mut()
                    .flat_map(Form::inputs)
                    .for_each(|input| *input = carried.get(*input));
                Task {
                    value,
                    source: value,
                    forms,
                    operand: Operand::PerLane,
                    address: Vec::new(),
                    ..*task
                }
            };
            let frame = Frame {
                tasks: self.tasks.iter().zip(&values).map(moved).collect(),
                ..*self
            };
            frame.pack(true, || {
                build.in_some_lanes(
                    came,
                    || {
                        frame
                            .addressed()
                            .run(otherwise, Keys::new(wave, [].into_iter()))
                    },
                    &[],
                )
            })
        };
        build.if_then(
            build.compare_with(IntPredicate::NE, comers, 0),
            body,
            Type::poison,
        )
    }

    /// This frame, with each task's address built here from its forms.
    fn addressed(&self) -> Self {
        let addressed = |task: &Task<'a>| {
            let operands = (0..task.forms.len())
                .map(|operand| address_by_slot(self.wave.build, &[task], operand, None));
            Task {
                address: operands.collect(),
                ..task.clone()
            }
        };
        Frame {
            tasks: self.tasks.iter().map(addressed).collect(),
            ..*self
        }
    }
}
