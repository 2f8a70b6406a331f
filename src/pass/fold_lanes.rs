//! Folds lane intrinsics whose operands are uniform:
//!
//! ```text
//! readlane(u, _), readfirstlane(u), permlane64(u), ds.bpermute(_, u)  =>  u
//! ds.bpermute(u, x)                                                   =>  readlane(x, u / 4)
//! ```

use std::collections::HashSet;

use anyhow::Result;

use super::{Change, Invocation, fools_uniformity, meets_convergence_tokens, target_of};
use crate::facts::partly_defined;
use crate::llvm::{Builder, Function, Opcode, Value};
use crate::target::Target;
use crate::wave::Wave;

const BPERMUTE: &str = "llvm.amdgcn.ds.bpermute";

enum Fold {
    ToOperand(u32),
    ToReadLane,
}

/// The operand that a lane intrinsic moves.
fn data_operand(instruction: Value) -> Option<u32> {
    match (instruction.opcode() == Opcode::Call).then(|| instruction.intrinsic())? {
        BPERMUTE => Some(1),
        "llvm.amdgcn.readlane" | "llvm.amdgcn.readfirstlane" | "llvm.amdgcn.permlane64" => Some(0),
        _ => None,
    }
}

pub fn fold_lanes(function: &Function, invocation: Invocation) -> Result<Change> {
    let mut calls: Vec<Value> = function
        .instructions()
        .filter(|&call| data_operand(call).is_some())
        .collect();
    if calls.is_empty() || function.has_attribute("optnone") {
        return Ok(Change::None);
    }
    let target = target_of(function);
    if (invocation == Invocation::Pipeline && !target.known)
        || function
            .instructions()
            .any(|atomic| fools_uniformity(function, atomic))
    {
        return Ok(Change::None);
    }
    // A bpermute that stays within its half of the wave reads two lanes, not one.
    let may_read_lane = target.gather_reach == target.lanes && !meets_convergence_tokens(function);
    let choose = |call: Value, partial: &HashSet<Value>| {
        let data = data_operand(call).filter(|_| function.is_reachable(call.parent()))?;
        // The call may be how the other lanes get a value that only some have.
        if call.operands().any(|operand| partial.contains(&operand)) {
            return None;
        }
        if function.is_uniform_use(call, data) {
            return Some((call, Fold::ToOperand(data)));
        }
        (may_read_lane && call.intrinsic() == BPERMUTE && function.is_uniform_use(call, 0))
            .then_some((call, Fold::ToReadLane))
    };
    // A fold may make more values uniform, and so allow others.
    let mut change = Change::None;
    loop {
        let partial = partly_defined(function);
        let folds: Vec<_> = calls
            .iter()
            .filter_map(|&call| choose(call, &partial))
            .collect();
        if folds.is_empty() {
            return Ok(change);
        }
        for (call, fold) in &folds {
            call.replace_uses(folded(function, target, *call, fold));
        }
        function.erase(
            &folds.iter().map(|&(call, _)| call).collect::<Vec<_>>(),
            &[],
        );
        function.refresh();
        change = Change::Instructions;
        calls = function
            .instructions()
            .filter(|&call| data_operand(call).is_some())
            .collect();
    }
}

fn folded(function: &Function, target: Target, call: Value, fold: &Fold) -> Value {
    if let Fold::ToOperand(index) = *fold {
        return call.operand(index);
    }
    let build = &Builder::at(function, call);
    let lane = build.binary_with(Opcode::LShr, call.operand(0), 2);
    Wave { build, target }.read_lane(
        call.operand(1),
        build.binary_with(Opcode::And, lane, (target.lanes - 1).into()),
    )
}
