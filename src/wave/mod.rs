//! Operations across the lanes of a wave. This is the only code that knows a generation.
//!
//! A *mask* is an integer with a bit for each lane. Values of any supported type move between
//! lanes as 32-bit words, which every LLVM can select.

mod dpp;
mod groups;
mod hints;
mod keys;
mod math;
mod peers;
mod runs;
mod scan;

pub use groups::{Full, Groups, Live, Sums, Whole};
pub use keys::Keys;
pub use math::Math;
pub use peers::Peers;
pub use runs::Runs;

use crate::llvm::{Builder, IntPredicate, Opcode, Type, Value};
use crate::target::Target;

const BALLOT: &str = "llvm.amdgcn.ballot";

#[derive(Clone, Copy)]
pub struct Wave<'b> {
    pub build: &'b Builder<'b>,
    pub target: Target,
}

impl Wave<'_> {
    fn word(self) -> Type {
        self.build.int_type(32)
    }

    /// The words of a value, lowest first.
    fn words(self, value: Value) -> Vec<Value> {
        let build = self.build;
        let bits = value
            .ty()
            .register_bits()
            .expect("the value fits registers");
        let cast = if value.ty().address_space().is_some() {
            Opcode::PtrToInt
        } else {
            Opcode::BitCast
        };
        let integer = build.cast(cast, value, build.int_type(bits));
        if bits <= 32 {
            return vec![build.resize(integer, self.word())];
        }
        let integer = build.resize(integer, build.int_type(64));
        // The back end sees through a vector soonest, but the builder folds none of a constant.
        if integer.is_constant() {
            let halves = [integer, build.binary_with(Opcode::LShr, integer, 32)];
            return halves.map(|half| build.resize(half, self.word())).to_vec();
        }
        let pair = build.cast(Opcode::BitCast, integer, self.word().pair());
        vec![build.extract(pair, 0), build.extract(pair, 1)]
    }

    fn join(self, words: &[Value], ty: Type) -> Value {
        let build = self.build;
        let whole = match *words {
            [low, high] => build.cast(Opcode::BitCast, build.pair([low, high]), build.int_type(64)),
            _ => words[0],
        };
        let integer = build.resize(
            whole,
            build.int_type(ty.register_bits().expect("the type fits registers")),
        );
        build.cast(
            if ty.address_space().is_some() {
                Opcode::IntToPtr
            } else {
                Opcode::BitCast
            },
            integer,
            ty,
        )
    }

    /// Calls a lane intrinsic on each word of `value`. `arguments` places the word.
    fn per_word(
        self,
        name: &str,
        value: Value,
        arguments: impl Fn(usize, Value) -> Vec<Value>,
    ) -> Value {
        let call = |(index, word)| {
            self.build
                .intrinsic(name, self.word(), &arguments(index, word))
        };
        let words: Vec<_> = self
            .words(value)
            .into_iter()
            .enumerate()
            .map(call)
            .collect();
        self.join(&words, value.ty())
    }

    pub fn mask(self, bits: u64) -> Value {
        self.build.int_type(self.target.lanes).int(bits)
    }

    /// The constant mask of the lanes whose numbers pass `test`.
    fn lanes_where(self, test: impl Fn(u32) -> bool) -> u64 {
        (0..self.target.lanes)
            .filter(|&lane| test(lane))
            .map(|lane| 1 << lane)
            .sum()
    }

    pub fn ballot(self, condition: Value) -> Value {
        let build = self.build;
        let ballot = build.intrinsic(BALLOT, self.mask(0).ty(), &[condition]);
        if self.target.known {
            return ballot;
        }
        // In a wave of 32, the back end may leave garbage in the upper half.
        let missing = build.binary(
            Opcode::Sub,
            build.i32(64),
            build.intrinsic("llvm.amdgcn.wavefrontsize", self.word(), &[]),
        );
        build.and(
            ballot,
            self.shift(Opcode::LShr, self.mask(u64::MAX), missing),
        )
    }

    pub fn active(self) -> Value {
        self.ballot(self.build.bool(true))
    }

    /// The active lanes whose numbers pass `test`. This costs no more than the constant mask, on
    /// which a branch can fail LLVM's machine verifier.
    pub fn active_where(self, test: impl Fn(u32) -> bool) -> Value {
        self.build
            .and(self.active(), self.mask(self.lanes_where(test)))
    }

    /// Whether `condition` holds in every active lane.
    pub fn all(self, condition: Value) -> Value {
        self.build
            .compare_with(IntPredicate::EQ, self.ballot(self.build.not(condition)), 0)
    }

    pub fn is_every_lane(self, mask: Value) -> Value {
        self.build.compare_with(IntPredicate::EQ, mask, u64::MAX)
    }

    pub fn at_least(self, mask: Value, lanes: u32) -> Value {
        if lanes == 1 {
            return self.build.compare_with(IntPredicate::NE, mask, 0);
        }
        self.build
            .compare_with(IntPredicate::UGE, self.count(mask), lanes.into())
    }

    /// Whether this lane is in a uniform mask.
    pub fn is_in(self, mask: Value) -> Value {
        if mask.intrinsic() == BALLOT {
            return mask.operand(0);
        }
        if !self.target.known {
            return self.build.resize(
                self.shift(Opcode::LShr, mask, self.lane()),
                self.build.int_type(1),
            );
        }
        self.build.intrinsic(
            "llvm.amdgcn.inverse.ballot",
            self.build.int_type(1),
            &[mask],
        )
    }

    /// Whether this lane's number passes `test`.
    fn is_lane(self, test: impl Fn(u32) -> bool) -> Value {
        self.is_in(self.mask(self.lanes_where(test)))
    }

    /// False in the helper lanes of a pixel shader.
    pub fn is_live(self) -> Value {
        self.build
            .intrinsic("llvm.amdgcn.live.mask", self.build.int_type(1), &[])
    }

    pub fn is_private(self, pointer: Value) -> Value {
        self.build
            .intrinsic("llvm.amdgcn.is.private", self.build.int_type(1), &[pointer])
    }

    /// How many lanes of `mask` are below this one.
    pub fn rank(self, mask: Value) -> Value {
        self.rank_from(mask, 0)
    }

    fn rank_from(self, mask: Value, first: u32) -> Value {
        self.rank_after(mask, self.build.i32(first))
    }

    fn rank_after(self, mask: Value, first: Value) -> Value {
        let halves = ["llvm.amdgcn.mbcnt.lo", "llvm.amdgcn.mbcnt.hi"]
            .into_iter()
            .zip(self.words(mask));
        halves.fold(first, |below, (name, half)| {
            self.build.intrinsic(name, self.word(), &[half, below])
        })
    }

    pub fn lane(self) -> Value {
        let first = u32::from(self.mistakes_lane_for_id() && !self.target.known);
        let lane = self.rank_from(self.countable_lanes(), first);
        self.build.binary_with(Opcode::Sub, lane, first.into())
    }

    /// Given a required workgroup size, LLVM 22 turns a count of all lanes from zero into the
    /// work-item id, which shaders and inactive lanes do not have.
    fn mistakes_lane_for_id(self) -> bool {
        !self.build.function().required_workgroup().is_empty()
    }

    /// Every lane that can be below another.
    fn countable_lanes(self) -> Value {
        self.mask(self.lanes_where(|_| true) >> u32::from(self.mistakes_lane_for_id()))
    }

    /// This lane's number if it is below 32, and otherwise 32.
    pub fn low_lane(self) -> Value {
        self.rank(self.build.resize(self.countable_lanes(), self.word()))
    }

    fn count(self, mask: Value) -> Value {
        self.build.resize(
            self.build.intrinsic("llvm.ctpop", mask.ty(), &[mask]),
            self.word(),
        )
    }

    fn zeros(self, name: &str, mask: Value) -> Value {
        self.build.resize(
            self.build
                .intrinsic(name, mask.ty(), &[mask, self.build.bool(true)]),
            self.word(),
        )
    }

    /// The lowest lane of a mask that is not empty.
    pub fn lowest(self, mask: Value) -> Value {
        self.zeros("llvm.cttz", mask)
    }

    /// The highest lane of a mask that is not empty.
    fn highest(self, mask: Value) -> Value {
        let top = mask.ty().int_bits().expect("a mask is an integer") - 1;
        self.build
            .binary_with(Opcode::Xor, self.zeros("llvm.ctlz", mask), top.into())
    }

    /// Shifts a mask by a number of lanes.
    fn shift(self, direction: Opcode, mask: Value, lanes: Value) -> Value {
        self.build
            .binary(direction, mask, self.build.resize(lanes, mask.ty()))
    }

    /// A mask with the first lane of `active`, and no other of them. Going by rank is cheapest
    /// where lanes are `ranked` anyway.
    fn elect(self, active: Value, ranked: bool) -> Value {
        match (self.target.known && !ranked, self.target.lanes) {
            (false, _) => {
                let first = self
                    .build
                    .compare_with(IntPredicate::EQ, self.rank(active), 0);
                self.build.intrinsic(BALLOT, active.ty(), &[first])
            }
            (true, 32) => self.build.binary(Opcode::Sub, self.mask(0), active),
            (true, _) => self.shift(Opcode::Shl, self.mask(1), self.lowest(active)),
        }
    }

    fn read_first(self, value: Value) -> Value {
        self.per_word("llvm.amdgcn.readfirstlane", value, |_, word| vec![word])
    }

    /// The value of one lane, whose number is uniform.
    pub fn read_lane(self, value: Value, lane: Value) -> Value {
        self.per_word("llvm.amdgcn.readlane", value, |_, word| vec![word, lane])
    }

    fn read_last(self, value: Value) -> Value {
        self.read_lane(value, self.build.i32(self.target.lanes - 1))
    }

    /// `values`, with the uniform `value` in `lane`.
    fn write_lane(self, values: Value, lane: Value, value: Value) -> Value {
        let old = self.words(values);
        self.per_word("llvm.amdgcn.writelane", value, |index, word| {
            vec![word, lane, old[index]]
        })
    }

    /// The value of an active lane within reach, named by four times its number.
    fn gather_at(self, value: Value, address: Value) -> Value {
        self.per_word("llvm.amdgcn.ds.bpermute", value, |_, word| {
            vec![address, word]
        })
    }

    fn gather(self, value: Value, lane: Value) -> Value {
        self.gather_at(value, self.build.binary_with(Opcode::Shl, lane, 2))
    }

    /// Enters whole-wave mode, with `filler` in the inactive lanes. The back end runs whatever
    /// feeds [`Self::leave`] with every lane on, so all that is not constant must come through here.
    pub fn enter(self, value: Value, filler: Value) -> Value {
        let filler = self.words(filler);
        self.per_word("llvm.amdgcn.set.inactive", value, |index, word| {
            vec![word, filler[index]]
        })
    }

    pub fn leave(self, value: Value) -> Value {
        self.per_word("llvm.amdgcn.strict.wwm", value, |_, word| vec![word])
    }
}
