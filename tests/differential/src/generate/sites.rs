//! Chooses the operand, the ordering and the spelling of an access.

use super::Generator;
use crate::program::{Address, Expr, Kind, Op, Role, Site, Spelling, Type, Value};

const ORDERINGS: &[(u32, &str)] = &[
    (14, "monotonic"),
    (1, "acquire"),
    (1, "release"),
    (1, "acq_rel"),
    (2, "seq_cst"),
];

const SCOPES: &[(u32, &str)] = &[
    (10, "agent"),
    (3, ""),
    (3, "workgroup"),
    (2, "agent-one-as"),
    (1, "one-as"),
];

/// What lets the back end use a native instruction in place of a loop.
const COARSE_MEMORY: &str = ", !amdgpu.no.fine.grained.memory !{}, !amdgpu.no.remote.memory !{}, \
                             !amdgpu.ignore.denormal.mode !{}";
const NOT_PRIVATE: &str =
    ", !amdgpu.no.fine.grained.memory !{}, !noalias.addrspace !{i32 5, i32 6}";
const FEW_LANES: &str = ", !amdgpu.expected.active.lanes !{i32 2}";

impl Generator {
    /// An atomic of the arena's own operation, whose result is used or not.
    pub(super) fn atomic(&mut self, address: Address) -> Site {
        let site = self.quiet_atomic(address);
        let site = Site {
            ordering: self.dice.weighted(ORDERINGS),
            volatile: self.dice.chance(4),
            ..site
        };
        if self.dice.chance(55) {
            self.observed(site)
        } else {
            site
        }
    }

    /// An atomic that may move and merge: monotonic, with its result unused.
    pub(super) fn quiet_atomic(&mut self, address: Address) -> Site {
        let arena = self.program.arenas[address.arena];
        let shared_flat = arena.kind.is_flat() && arena.kind != Kind::FlatPrivate;
        let metadata = match self.dice.below(40) {
            0 => FEW_LANES,
            1..20 if shared_flat => NOT_PRIVATE,
            1..28 => COARSE_MEMORY,
            _ => "",
        };
        Site {
            id: self.id(),
            op: arena.op,
            value: self.value(address.arena),
            address,
            log: None,
            spelling: Spelling::Atomic,
            ordering: "monotonic",
            scope: self.dice.weighted(SCOPES),
            volatile: false,
            reassoc: arena.op.is_float_sum() && !self.program.strictfp && self.dice.chance(20),
            metadata,
        }
    }

    pub(super) fn observed(&mut self, site: Site) -> Site {
        let log = site.log.or_else(|| Some(self.log_row()));
        Site { log, ..site }
    }

    /// The same site, with an operation that is chosen afresh.
    pub(super) fn with_any_op(&mut self, site: Site) -> Site {
        let arena = self.program.arenas[site.address.arena];
        let op = self.op(arena.kind, arena.ty).unwrap_or(site.op);
        Site { op, ..site }
    }

    /// A load, whose value is logged, or a store.
    pub(super) fn plain(&mut self, op: Op, address: Address) -> Site {
        let site = Site {
            op,
            spelling: self.dice.pick(&[Spelling::Atomic, Spelling::Plain]),
            volatile: self.dice.chance(15),
            reassoc: false,
            ..self.quiet_atomic(address)
        };
        match op {
            Op::Load => self.observed(site),
            _ => site,
        }
    }

    /// A lock keeps out no other access, so it is only chosen for a site that is `alone`.
    pub(super) fn cas(&mut self, address: Address, alone: bool) -> Site {
        let arena = self.program.arenas[address.arena];
        let mut site = Site {
            reassoc: false,
            ..self.atomic(address)
        };
        let chooses = matches!(site.op, Op::Min | Op::Max | Op::UMin | Op::UMax)
            || matches!(site.op, Op::FLess | Op::FGreater);
        let lockable = arena.ty == Type::I32 && matches!(arena.kind, Kind::Global | Kind::Lds);
        site.spelling = match self.dice.below(20) {
            0..7 if chooses => Spelling::EarlyExit,
            7..9 => Spelling::Logging,
            9..13 if lockable && alone && self.program.arenas.len() == 1 => Spelling::Locked,
            13 if !arena.ty.is_float() => {
                site.op = Op::Claim;
                Spelling::Atomic
            }
            _ => self.dice.weighted(&[
                (3, Spelling::DoWhile),
                (3, Spelling::WhileNot),
                (1, Spelling::Reload),
            ]),
        };
        if site.spelling == Spelling::Logging || !site.op.commutes_with(site.op) {
            site = self.observed(site);
        }
        site
    }

    pub(super) fn value(&mut self, arena: usize) -> Value {
        let ty = self.program.arenas[arena].ty;
        let op = self.program.arenas[arena].op;
        let converts = ty.elements() == 1 && !(ty.is_float() && self.program.strictfp);
        // These count only while every lane has the same operand.
        let counts = matches!(op, Op::UIncWrap | Op::UDecWrap | Op::Nand | Op::USubCond);
        match self.dice.below(20) {
            0..7 => self.uniform_value(arena),
            7..17 if counts => self.uniform_value(arena),
            7 | 8 => {
                let arms = [self.uniform_value(arena), self.uniform_value(arena)];
                Value::Select(self.condition(), Box::new(arms))
            }
            9 => {
                let mut arms = [self.uniform_value(arena), Value::Const(0)];
                self.dice.shuffle(&mut arms);
                Value::Select(self.condition(), Box::new(arms))
            }
            10 if converts => Value::Number(self.condition()),
            11 if !ty.is_float() => match self.dice.chance(50) {
                true => Value::SignExtended(self.condition()),
                false => Value::Number(Expr::Tid(0)),
            },
            _ => self.loaded_value(arena, false),
        }
    }

    fn uniform_value(&mut self, arena: usize) -> Value {
        if self.dice.chance(55) {
            return self.loaded_value(arena, true);
        }
        let ty = self.program.arenas[arena].ty;
        let bits = match ty.format() {
            Some(format) => {
                let (nan, infinity) = (f64::NAN, f64::INFINITY);
                let common = [1.0, 1.0, 1.0, -1.0, 2.0, 0.5];
                let rare = [0.0, -0.0, nan, infinity, -infinity];
                // InstCombine makes a swap of an atomic with a NaN, and llc has no such float swap.
                let fat = self.program.arenas[arena].kind == Kind::FatPointer;
                ty.build(|_| match self.dice.chance(80) || fat {
                    true => format.encode(self.dice.pick(&common)),
                    false => format.encode(self.dice.pick(&rare)),
                })
            }
            None => {
                let (ones, any) = (ty.ones(), self.dice.bits() & ty.ones());
                let edges = [0, ones, ones, ones >> 1, !(ones >> 1) & ones];
                match self.dice.chance(70) {
                    true => self.dice.pick(&[1, 1, 1, 2, 7, 63, 100, any]),
                    false => self.dice.pick(&edges),
                }
            }
        };
        Value::Const(bits)
    }

    fn loaded_value(&mut self, arena: usize, uniform: bool) -> Value {
        let (column, row) = self.column(Role::Operand(arena), uniform);
        Value::Input(column, row)
    }
}
