//! Shortens the way from a key, or from an atomic's result, to the address that it indexes.
//!
//! The back end widens, shifts and adds in four dependent instructions. Spelled as a product, that
//! is one multiply-add, with half the latency.

use std::collections::HashSet;

use super::Edits;
use crate::facts::neighbours::Cluster;
use crate::llvm::{Builder, Function, Indexing, Opcode, Value};
use crate::site::GLOBAL_SPACE;

/// Respells the global addresses that the keys and results of `clusters` index.
pub fn fuse_indexing<'c>(
    function: &Function,
    clusters: impl Iterator<Item = &'c Cluster>,
    edits: &mut Edits,
) {
    let mut seen = HashSet::new();
    let indices = clusters.flat_map(indices).filter(|&index| {
        index.block().is_some() && index.ty().int_bits() == Some(32) && seen.insert(index)
    });
    let extends = |user: &Value| matches!(user.opcode(), Opcode::ZExt | Opcode::SExt);
    let widened: Vec<_> = indices.flat_map(Value::users).filter(extends).collect();
    for wide in widened {
        let step = |pointer: Value| {
            let step = function.indexing(pointer)?;
            let (_, scale) = step.index.filter(|&(index, _)| index == wide)?;
            let fits = wide.ty().int_bits() == Some(64) && (2..=64).contains(&scale);
            (fits && pointer.ty().address_space() == Some(GLOBAL_SPACE))
                .then_some((pointer, scale, step))
        };
        // Any other user would keep the long way alive.
        let steps: Option<Vec<_>> = wide.users().map(step).collect();
        for (pointer, scale, Indexing { base, offset, .. }) in steps.into_iter().flatten() {
            let build = Builder::at(function, pointer);
            let bytes = build.binary_with(Opcode::Mul, build.copy(wide), scale as u64);
            let mut fused = build.offset(base, bytes);
            if offset != 0 {
                fused = build.offset(fused, wide.ty().int(offset as u64));
            }
            edits.bypassed.push((pointer, fused));
            edits.built.extend(build.finish());
        }
    }
}

/// A key with known bits is left out: it may become a 32-bit offset in the instruction.
fn indices(cluster: &Cluster) -> impl Iterator<Item = Value> {
    let parts = cluster.key.iter().flat_map(|key| &key.parts);
    let keys = parts.filter(|part| part.unknown == u64::from(u32::MAX));
    let results = cluster.members.iter().map(|member| member.site.instruction);
    keys.map(|part| part.value).chain(results)
}
