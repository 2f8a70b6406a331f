//! LLVM, behind safe wrappers. This folder holds all unsafe code but the C API's, and every
//! difference between LLVM versions.
//!
//! [`Value`], [`Type`], [`Block`] and [`Loop`] are handles into the [`Function`] that a pass is
//! visiting. They come only from that function and stay valid until [`Function::erase`] (values)
//! or [`Function::refresh`] (loops), so the passes call those last, and then drop what they hold.

mod access;
mod analyses;
mod block;
mod builder;
mod control;
pub mod entry;
mod ffi;
mod function;
mod types;
mod value;

pub use analyses::Loop;
pub use block::Block;
pub use builder::Builder;
pub use function::{Convention, Function, Indexing};
pub use inkwell::{FloatPredicate, IntPredicate};
pub use types::Type;
pub use value::{Opcode, Value};

use crate::operator::Number;

/// Whether this LLVM has an `atomicrmw` with the operation called `name`, on `number`.
pub fn has_atomic_operation(name: &str, number: Number) -> bool {
    let has_type = cfg!(llvm_ge_19) || !matches!(number, Number::Pair(_));
    has_type && (cfg!(llvm_ge_21) || !matches!(name, "fminimum" | "fmaximum"))
}

/// Whether the back end makes the operation called `name` work on memory across PCIe, which carries
/// only add, exchange and compare-and-swap.
pub fn reaches_host_memory(name: &str) -> bool {
    cfg!(llvm_ge_22) || !matches!(name, "sub" | "and" | "or" | "xor")
}

/// Whether the back end, where DPP takes one scalar source, may give it two, and then fail.
pub const MISFOLDS_DPP_SOURCES: bool = !cfg!(llvm_ge_22);

/// Whether the back end may move `permlanex16` into a branch, where the lanes that it reads are off.
pub const SINKS_PERMLANE: bool = !cfg!(llvm_ge_21);

/// Whether the back end may move a kernel's variable to LDS although a flat pointer names it. The
/// pointer then differs between lanes, and no longer tests as private.
pub const MOVES_FLAT_VARIABLES: bool = !cfg!(llvm_ge_20);

/// Whether the back end multiplies wrongly by some 64-bit constants.
pub const MISMULTIPLIES: bool = !cfg!(llvm_ge_19);

/// Whether the back end can freeze a `half` for gfx6 and gfx7.
pub const FREEZES_ANY_HALF: bool = cfg!(llvm_ge_21);

/// Whether the back end can turn a boolean into a `bfloat`.
pub const CONVERTS_FLAG_TO_BFLOAT: bool = cfg!(llvm_ge_21);

/// The predicate that holds exactly when `predicate` does not.
pub fn inverse(predicate: IntPredicate) -> IntPredicate {
    use IntPredicate::*;
    partner(
        predicate,
        &[(EQ, NE), (ULT, UGE), (UGT, ULE), (SLT, SGE), (SGT, SLE)],
    )
}

/// The predicate that says the same with the operands exchanged.
pub fn swapped(predicate: IntPredicate) -> IntPredicate {
    use IntPredicate::*;
    partner(predicate, &[(ULT, UGT), (ULE, UGE), (SLT, SGT), (SLE, SGE)])
}

fn partner(predicate: IntPredicate, pairs: &[(IntPredicate, IntPredicate)]) -> IntPredicate {
    let mut both_ways = pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    both_ways
        .find(|&(one, _)| one == predicate)
        .map_or(predicate, |(_, other)| other)
}
