//! The processors under test, and the atomics that LLVM can compile for each.

use crate::program::{Kind, Op, Type};

/// A processor in one wave size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub cpu: &'static str,
    pub wave: u32,
}

/// The targets that wavesim executes, with how often each is chosen.
pub const TARGETS: &[(u32, Target)] = &[
    (1, Target::new("gfx700", 64)),
    (1, Target::new("gfx803", 64)),
    (2, Target::new("gfx900", 64)),
    (2, Target::new("gfx90a", 64)),
    (3, Target::new("gfx942", 64)),
    (1, Target::new("gfx1010", 32)),
    (2, Target::new("gfx1030", 32)),
    (2, Target::new("gfx1030", 64)),
    (3, Target::new("gfx1100", 32)),
    (2, Target::new("gfx1100", 64)),
    (2, Target::new("gfx1200", 32)),
    (2, Target::new("gfx1200", 64)),
];

impl Target {
    pub const fn new(cpu: &'static str, wave: u32) -> Target {
        Target { cpu, wave }
    }

    /// The number in the processor's name without its last two digits: 9 for gfx90a.
    pub fn generation(self) -> u32 {
        let digits = &self.cpu["gfx".len()..self.cpu.len() - 2];
        digits.parse().expect("a processor is named by its number")
    }

    /// The flags that select this target in opt and llc.
    pub fn flags(self) -> Vec<String> {
        let mut flags = vec![format!("-mcpu={}", self.cpu)];
        if self.generation() >= 10 {
            flags.push(format!("-mattr=+wavefrontsize{}", self.wave));
        }
        flags
    }

    fn is_cdna(self) -> bool {
        matches!(self.cpu, "gfx90a" | "gfx942" | "gfx950")
    }

    pub fn has_graphics(self) -> bool {
        !self.is_cdna() && self.cpu != "gfx1250"
    }
}

impl std::fmt::Display for Target {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}/{}", self.cpu, self.wave)
    }
}

/// What a generated module is compiled by, which limits what it may hold.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    pub target: Target,
    /// LLVM's major version.
    pub llvm: u32,
    pub global_isel: bool,
}

impl Backend {
    pub fn has_kind(self, kind: Kind) -> bool {
        match kind {
            Kind::FatPointer => self.llvm >= 20,
            _ if kind.extent().is_some() => self.target.has_graphics(),
            _ => true,
        }
    }

    /// Whether one atomic instruction can do `op` to a cell of this kind and type.
    pub fn has_atomic(self, kind: Kind, ty: Type, op: Op) -> bool {
        if kind.has_pointer() {
            self.has_type(kind, ty) && self.has_atomicrmw(ty, op) && !self.aborts(kind, ty, op)
        } else {
            self.has_intrinsic(kind, ty, op)
        }
    }

    /// The valid atomics that llc gives up on, with or without the plugin.
    fn aborts(self, kind: Kind, ty: Type, op: Op) -> bool {
        let only_global_saturates = matches!(self.target.generation(), 10 | 11);
        match op {
            Op::USubSat => ty == Type::I32 && only_global_saturates && kind != Kind::Global,
            Op::UIncWrap | Op::UDecWrap => kind == Kind::FatPointer,
            Op::FMin | Op::FMax => self.target.generation() == 7,
            Op::Xchg => kind == Kind::FatPointer && ty.is_float(),
            _ => false,
        }
    }

    fn has_type(self, kind: Kind, ty: Type) -> bool {
        match ty {
            Type::I32 | Type::Float => true,
            // Before LLVM 20, nothing steers a wide flat atomic away from private memory.
            Type::I64 | Type::Double => kind != Kind::FlatPrivate || self.llvm >= 20,
            _ if self.global_isel || kind == Kind::FatPointer => false,
            Type::I8 | Type::I16 | Type::Half => true,
            Type::Half2 => self.llvm >= 19,
            // For gfx7, llc truncates a bfloat where it should round.
            Type::BFloat | Type::BFloat2 => self.llvm >= 19 && self.target.generation() > 7,
        }
    }

    fn has_atomicrmw(self, ty: Type, op: Op) -> bool {
        match op {
            Op::FAdd | Op::FSub | Op::FMin | Op::FMax => ty.is_float(),
            Op::FMinimum | Op::FMaximum => ty.is_float() && self.llvm >= 21,
            Op::FLess | Op::FGreater => false,
            Op::Xchg => ty.elements() == 1,
            Op::USubSat | Op::USubCond => !ty.is_float() && self.llvm >= 20,
            _ => !ty.is_float(),
        }
    }

    fn has_intrinsic(self, kind: Kind, ty: Type, op: Op) -> bool {
        use Op::*;
        let (generation, cdna) = (self.target.generation(), self.target.is_cdna());
        let image = kind.extent().is_some();
        match (op, ty) {
            (Add | Sub | And | Or | Xor | Min | Max | UMin | UMax, Type::I32 | Type::I64) => true,
            (Xchg | UIncWrap | UDecWrap, Type::I32 | Type::I64) => true,
            (USubSat, Type::I32) => !image && generation >= 12 && self.llvm >= 22,
            (_, Type::Float | Type::Half2) if generation >= 12 && self.llvm < 19 => false,
            (FAdd, Type::Float) => !image && (cdna || generation >= 11),
            (FAdd, Type::Double) => !image && cdna,
            (FAdd, Type::Half2) => !image && (cdna || generation >= 12),
            (FMin | FMax, Type::Float) => generation == 10 || !image && generation > 10,
            (FMin | FMax, Type::Double) => !image && (cdna || generation == 10),
            _ => false,
        }
    }
}
