//! Reads every kind of atomic as one [`Site`]: an operator, a value, and operands that address.

pub mod cas;
mod memory;

use std::ops::Range;

pub use memory::{GLOBAL_SPACE, LDS_SPACE};

use crate::llvm::{Builder, Opcode, Value};
use crate::operator::{Number, Operator, Ordering};
use crate::remark::Reason;

/// The metadata on the atomics that we emit, which a second run leaves alone.
pub const COMBINED: &str = "atomopt.combined";

/// The bit of an intrinsic's cache policy that makes it volatile.
const VOLATILE_POLICY: u64 = 1 << 31;

/// What an atomic works on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    Flat,
    Global,
    Lds,
    FatPointer,
    Buffer,
    Image,
}

#[derive(Clone, Debug)]
pub struct Site {
    pub instruction: Value,
    pub memory: Memory,
    pub operator: &'static Operator,
    pub number: Number,
    pub ordering: Ordering,
    pub volatile: bool,
    /// The operands that decide which cell is changed.
    pub address: Range<u32>,
    /// Those of them that the instruction takes from each lane; the rest are descriptors.
    pub lane_address: Range<u32>,
    pub value_operand: u32,
    /// For a wrapping counter that only counts: what to call the instruction, which is then an
    /// addition or subtraction of 1.
    counts_as: Option<String>,
}

/// The way that an atomic is spelled: which family of instructions, and which operation.
struct Spelling {
    memory: Option<Memory>,
    /// An intrinsic's name is `prefix`, `operation`, `suffix`.
    prefix: &'static str,
    operation: &'static str,
    suffix: &'static str,
}

const FAMILIES: [(&str, Option<Memory>); 7] = [
    ("llvm.amdgcn.raw.buffer.atomic.", Some(Memory::Buffer)),
    ("llvm.amdgcn.raw.ptr.buffer.atomic.", Some(Memory::Buffer)),
    ("llvm.amdgcn.struct.buffer.atomic.", Some(Memory::Buffer)),
    (
        "llvm.amdgcn.struct.ptr.buffer.atomic.",
        Some(Memory::Buffer),
    ),
    ("llvm.amdgcn.image.atomic.", Some(Memory::Image)),
    ("llvm.amdgcn.global.atomic.", None),
    ("llvm.amdgcn.flat.atomic.", None),
];

impl Spelling {
    fn of(instruction: Value) -> Option<Self> {
        let plain = |operation| Self {
            memory: None,
            prefix: "",
            operation,
            suffix: "",
        };
        match instruction.opcode() {
            Opcode::AtomicRmw => Some(plain(instruction.operation())),
            Opcode::CmpXchg => Some(plain("cmpswap")),
            Opcode::Call => FAMILIES.into_iter().find_map(|(prefix, memory)| {
                let rest = instruction.intrinsic().strip_prefix(prefix)?;
                let end = match memory {
                    Some(Memory::Image) => rest.rfind('.')?,
                    _ => rest.len(),
                };
                Some(Self {
                    memory,
                    prefix,
                    operation: &rest[..end],
                    suffix: &rest[end..],
                })
            }),
            _ => None,
        }
    }
}

/// The operation of `instruction` as it is spelled, if it is an atomic that changes memory.
pub fn operation(instruction: Value) -> Option<&'static str> {
    Spelling::of(instruction).map(|spelling| spelling.operation)
}

/// Whether a buffer or image intrinsic has the volatile bit in its last operand.
pub fn has_volatile_policy(call: Value) -> bool {
    let name = call.intrinsic();
    (name.contains(".buffer.") || name.contains(".image."))
        && call
            .operands()
            .last()
            .and_then(Value::unsigned)
            .is_some_and(|policy| policy & VOLATILE_POLICY != 0)
}

impl Site {
    pub fn parse(instruction: Value) -> Result<Self, Reason> {
        let spelling = Spelling::of(instruction).ok_or(Reason::Operation)?;
        if instruction.has_metadata(COMBINED) {
            return Err(Reason::AlreadyCombined);
        }
        if spelling.operation == "cmpswap" {
            return Err(Reason::CompareAndSwap);
        }
        let count = instruction.operand_count();
        let (memory, value_operand, address, lane_address) = match spelling.memory {
            // The value, a descriptor, an index if any and an offset, a scalar offset, the policy.
            Some(Memory::Buffer) => (Memory::Buffer, 0, 1..count - 1, 2..count - 2),
            // The value, the coordinates, a descriptor, the texture-fail control, the policy.
            Some(memory) => (memory, 0, 1..count - 2, 1..count - 3),
            None => (memory::of_pointer(instruction.operand(0))?, 1, 0..1, 0..1),
        };
        let value = instruction.operand(value_operand);
        let counter =
            Operator::counted_by(spelling.operation).filter(|_| value.signed() == Some(-1));
        let operator = counter
            .or(Operator::named(spelling.operation))
            .ok_or(Reason::Operation)?;
        let number = instruction.ty().number();
        let number =
            number.filter(|&number| operator.accepts(number) && value.ty() == instruction.ty());
        let is_call = instruction.opcode() == Opcode::Call;
        let site = Self {
            instruction,
            memory,
            operator,
            number: number.ok_or(Reason::Type)?,
            ordering: if is_call {
                Ordering::default()
            } else {
                instruction.ordering()
            },
            volatile: instruction.effects().volatile || has_volatile_policy(instruction),
            address,
            lane_address,
            value_operand,
            counts_as: counter.map(|row| [spelling.prefix, row.name, spelling.suffix].concat()),
        };
        Ok(site)
    }

    pub fn value(&self) -> Value {
        let value = self.instruction.operand(self.value_operand);
        if self.counts_as.is_some() {
            value.ty().int(1)
        } else {
            value
        }
    }

    pub fn address_operands(&self) -> Vec<Value> {
        self.address
            .clone()
            .map(|index| self.instruction.operand(index))
            .collect()
    }

    pub fn is_used(&self) -> bool {
        self.instruction.is_used()
    }

    /// Whether the atomic orders nothing, so that it need not stand alone.
    pub fn is_relaxed(&self) -> bool {
        self.ordering == Ordering::default() && !self.volatile
    }

    /// Whether the atomic may happen later than it stands.
    pub fn is_movable(&self) -> bool {
        self.is_relaxed() && !self.is_used()
    }

    /// Whether the atomic claims its natural alignment, and no other.
    pub fn is_aligned(&self) -> bool {
        self.instruction.opcode() == Opcode::Call
            || self.instruction.alignment() * 8 == self.number.bits()
    }

    /// Whether one instruction could stand for both atomics, given the right operands.
    pub fn is_like(&self, other: &Self) -> bool {
        let (a, b) = (self.instruction, other.instruction);
        let controls_agree = || {
            (self.address.end..a.operand_count())
                .all(|index| index == self.value_operand || a.operand(index) == b.operand(index))
        };
        self.operator == other.operator
            && a.intrinsic() == b.intrinsic()
            && a.same_operation(b)
            && self.is_aligned()
            && other.is_aligned()
            && controls_agree()
    }

    /// Builds a copy of the atomic with other operands.
    pub fn issue(&self, builder: &Builder, address: &[Value], value: Value) -> Value {
        let copy = builder.copy(self.instruction);
        for (index, &operand) in self.address.clone().zip(address) {
            copy.set_operand(index, operand);
        }
        copy.set_operand(self.value_operand, value);
        if copy.opcode() == Opcode::Call {
            copy.forget_argument_values();
        }
        if let Some(name) = &self.counts_as {
            builder.retarget(copy, name);
        }
        copy
    }
}
