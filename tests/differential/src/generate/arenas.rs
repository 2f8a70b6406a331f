//! Chooses the kind, the type and the operations of an arena.

use super::Generator;
use crate::program::{Arena, CELLS, Kind, Op, Stage, Type};

pub const KINDS: &[(u32, Kind)] = &[
    (30, Kind::Global),
    (12, Kind::Lds),
    (5, Kind::FlatGlobal),
    (3, Kind::FlatLds),
    (3, Kind::FlatPrivate),
    (4, Kind::FatPointer),
    (3, Kind::RawBuffer),
    (3, Kind::RawPtrBuffer),
    (2, Kind::MadeBuffer),
    (3, Kind::StructBuffer),
    (3, Kind::StructPtrBuffer),
    (2, Kind::Image1d),
    (3, Kind::Image2d),
    (2, Kind::Image3d),
];

const TYPES: &[(u32, Type)] = &[
    (2, Type::I8),
    (2, Type::I16),
    (14, Type::I32),
    (7, Type::I64),
    (2, Type::Half),
    (1, Type::BFloat),
    (8, Type::Float),
    (4, Type::Double),
    (2, Type::Half2),
    (1, Type::BFloat2),
];

const OPS: &[(u32, Op)] = &[
    (14, Op::Add),
    (5, Op::Sub),
    (3, Op::And),
    (3, Op::Or),
    (4, Op::Xor),
    (1, Op::Nand),
    (3, Op::Min),
    (3, Op::Max),
    (3, Op::UMin),
    (3, Op::UMax),
    (3, Op::USubSat),
    (1, Op::USubCond),
    (3, Op::UIncWrap),
    (3, Op::UDecWrap),
    (5, Op::Xchg),
    (16, Op::FAdd),
    (6, Op::FSub),
    (4, Op::FMin),
    (4, Op::FMax),
    (3, Op::FMinimum),
    (3, Op::FMaximum),
];

const INTEGER_CAS_OPS: &[Op] = &[
    Op::Add,
    Op::Add,
    Op::Sub,
    Op::Min,
    Op::Max,
    Op::UMin,
    Op::UMax,
    Op::Or,
    Op::Xor,
    Op::Nand,
];

const FLOAT_CAS_OPS: &[Op] = &[
    Op::FAdd,
    Op::FAdd,
    Op::FAdd,
    Op::FSub,
    Op::FMin,
    Op::FMax,
    Op::FLess,
    Op::FGreater,
];

/// The cells of a buffer or an image that keys overrun.
const SHORT: u32 = 6;

/// What a shape needs of an arena.
#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Nothing,
    /// Loads and stores, and results that other accesses can depend on.
    Loads,
    /// As `Loads`, of integers.
    Integers,
    Cas,
    /// As `Loads`, in global memory, of a type that the back end often has no atomic for.
    Loops,
}

impl Generator {
    pub(super) fn arena(&mut self, need: Need) -> usize {
        let kind = self.kind(need);
        let (ty, op) = loop {
            let ty = self.dice.weighted(TYPES);
            if let Some(op) = self.main_op(need, kind, ty) {
                break (ty, op);
            }
        };
        let checked = !kind.has_pointer() && kind.extent().is_none_or(|[_, y, _]| y == 1);
        let short = checked && need == Need::Nothing && self.dice.chance(15);
        let cells = if short { SHORT } else { CELLS };
        self.push_arena(Arena {
            kind,
            ty,
            op,
            cells,
        })
    }

    /// Another arena like this one.
    pub(super) fn twin(&mut self, arena: usize) -> usize {
        self.push_arena(self.program.arenas[arena])
    }

    fn push_arena(&mut self, arena: Arena) -> usize {
        self.program.arenas.push(arena);
        self.program.arenas.len() - 1
    }

    fn kind(&mut self, need: Need) -> Kind {
        let (stage, request) = (self.program.stage, self.request);
        let allowed = |kind: Kind| {
            let suits_stage = match stage {
                Stage::Kernel => true,
                Stage::Compute | Stage::Pixel => !kind.is_flat() && !kind.in_lds(),
                // Before gfx9, llc may look for the flat apertures in an input that a callee lacks.
                _ if kind.is_flat() && request.backend.target.generation() < 9 => false,
                Stage::Callee | Stage::UniformCallee => {
                    kind != Kind::FatPointer && kind.has_pointer()
                }
            };
            let suits_need = match need {
                Need::Nothing => true,
                Need::Loads | Need::Integers => kind.extent().is_none(),
                Need::Cas => kind.has_pointer(),
                Need::Loops => matches!(kind, Kind::Global | Kind::FlatGlobal),
            };
            suits_stage && suits_need && request.backend.has_kind(kind)
        };
        // Graphics code mostly goes through descriptors.
        let descriptors = stage.is_shader() && self.dice.chance(50);
        let preferred = |kind| allowed(kind) && !(descriptors && kind == Kind::Global);
        let requested = request.kind.filter(|&kind| allowed(kind));
        let chosen = requested.or_else(|| self.dice.weighted_if(KINDS, preferred));
        chosen.unwrap_or(Kind::Global)
    }

    fn main_op(&mut self, need: Need, kind: Kind, ty: Type) -> Option<Op> {
        match (need, ty) {
            (Need::Cas, Type::I32 | Type::I64) => Some(self.dice.pick(INTEGER_CAS_OPS)),
            (Need::Cas, Type::Float | Type::Double) => Some(self.dice.pick(FLOAT_CAS_OPS)),
            (Need::Cas, _) => None,
            (Need::Integers, _) if ty.is_float() => None,
            (Need::Loops, Type::I32 | Type::I64) => None,
            (Need::Loads | Need::Loops, _) if ty.elements() > 1 => None,
            _ => self.op(kind, ty),
        }
    }

    /// An operation that one instruction can do.
    pub(super) fn op(&mut self, kind: Kind, ty: Type) -> Option<Op> {
        let (backend, pixel) = (self.request.backend, self.program.stage == Stage::Pixel);
        // The back end's own compare-and-swap loops would hang in helper lanes too.
        let native = |op| backend.has_atomic(Kind::RawBuffer, ty, op);
        let never_loops = |op| native(op) && !(kind.has_pointer() && ty.is_float());
        // In a strictfp function, llc cannot compile its own loop for a minimum or a maximum.
        let strict = self.program.strictfp && ty.is_float();
        let allowed = |op: Op| {
            backend.has_atomic(kind, ty, op)
                && (!pixel || never_loops(op))
                && (!strict || op.is_float_sum())
        };
        self.dice.weighted_if(OPS, allowed)
    }
}
