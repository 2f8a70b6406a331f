//! Which memory an atomic names, and whether one address may be another cell in every lane.

use std::iter::successors;

use super::{Memory, Site};
use crate::llvm::{self, Convention, Function, Opcode, Value};
use crate::plan::Privacy;
use crate::remark::Reason;

pub const GLOBAL_SPACE: u32 = 1;
pub const LDS_SPACE: u32 = 3;
const PRIVATE_SPACE: u32 = 5;

/// The bit in the last word of a buffer descriptor that adds the lane's number to the index.
const ADD_TID: u64 = 1 << 23;

/// How far to follow a descriptor back through casts, selects and phis.
const DEPTH: u32 = 6;
/// How far to follow it through what leaves its flags alone.
const MAX_OFFSETS: usize = 64;

pub fn of_pointer(pointer: Value) -> Result<Memory, Reason> {
    match pointer.ty().address_space() {
        Some(0) => Ok(Memory::Flat),
        Some(GLOBAL_SPACE) => Ok(Memory::Global),
        Some(LDS_SPACE) => Ok(Memory::Lds),
        Some(7) => Ok(Memory::FatPointer),
        _ => Err(Reason::AddressSpace),
    }
}

impl Site {
    pub fn privacy(&self, function: &Function) -> Privacy {
        if self.memory != Memory::Flat {
            return Privacy::Shared;
        }
        let object = self.instruction.operand(0).underlying_object();
        let excluded = self.instruction.metadata_integers("noalias.addrspace");
        let private = u64::from(PRIVATE_SPACE);
        let ruled_out = excluded
            .chunks_exact(2)
            .any(|range| (range[0]..range[1]).contains(&private));
        let from_host = object.is_argument() && function.convention() == Convention::Kernel;
        match object.ty().address_space() {
            Some(PRIVATE_SPACE) => Privacy::Private,
            _ if object.opcode() == Opcode::Alloca => Privacy::Private,
            Some(0) if ruled_out || from_host || object.is_global() => Privacy::Shared,
            Some(0) if hides_variables(function) => Privacy::Private,
            Some(0) => Privacy::Unknown,
            _ => Privacy::Shared,
        }
    }

    /// Whether the atomic's buffer descriptor is known to have ADD_TID set.
    pub fn adds_lane_number(&self, function: &Function) -> bool {
        matches!(self.memory, Memory::Buffer | Memory::FatPointer)
            && has_add_tid(
                function,
                self.instruction.operand(self.address.start),
                DEPTH,
            )
    }
}

/// Whether a test at run time could miss a pointer to one of the function's variables.
fn hides_variables(function: &Function) -> bool {
    llvm::MOVES_FLAT_VARIABLES
        && function.convention() == Convention::Kernel
        && function.entry().instructions().any(Value::is_static_alloca)
}

fn has_add_tid(function: &Function, descriptor: Value, depth: u32) -> bool {
    // Unreachable code may go round in circles.
    let same_flags = |value: &Value| {
        let keeps_flags = value.opcode() == Opcode::Gep
            || (value.opcode() == Opcode::InsertElement && value.operand(2).unsigned() != Some(3));
        keeps_flags.then(|| value.operand(0))
    };
    let descriptor = successors(Some(descriptor), same_flags)
        .take(MAX_OFFSETS)
        .last()
        .unwrap_or(descriptor);
    let is_set = |word: Value| {
        function
            .unknown_and_set_bits(word)
            .is_some_and(|(_, set)| set & ADD_TID != 0)
    };
    if descriptor.intrinsic() == "llvm.amdgcn.make.buffer.rsrc" {
        return is_set(descriptor.operand(3));
    }
    if let Some(word) = descriptor.wide_constant_word(3) {
        return is_set(word);
    }
    let inherits = |source| depth > 0 && has_add_tid(function, source, depth - 1);
    match descriptor.opcode() {
        Opcode::InsertElement => is_set(descriptor.operand(1)),
        Opcode::BitCast
        | Opcode::IntToPtr
        | Opcode::AddrSpaceCast
        | Opcode::Freeze
        | Opcode::Select => descriptor.operands().any(inherits),
        Opcode::Phi => descriptor.operands().take(4).any(inherits),
        _ => {
            descriptor.is_constant()
                && !descriptor.is_global()
                && descriptor.operands().take(1).any(inherits)
        }
    }
}
