//! Arithmetic: one definition for an operation, whatever unit, width or generation runs it.
//!
//! An integer operation is written on exact `i128` values and a float operation on `f64`. The
//! types in the mnemonic say how the sources widen and how the result wraps or rounds.

mod atomic;
mod compare;
mod float;
mod integer;
mod pack;

use crate::number::{Ty, ones};

pub use atomic::atomic;

pub type Lanes = [u64; 64];

/// The raw operands and results of one operation, for the first `count` lanes.
pub struct Batch {
    pub sources: [Lanes; 3],
    pub results: Lanes,
    /// The lanes whose exact result did not fit.
    pub overflow: u64,
    pub count: usize,
    /// Whether subnormal `f32` values become zero.
    pub flush: bool,
}

impl Batch {
    pub fn new() -> Self {
        Self {
            sources: [[0; 64]; 3],
            results: [0; 64],
            overflow: 0,
            count: 0,
            flush: false,
        }
    }
}

/// A mnemonic without its unit: `add_co_ci_u32_e64` has the stem `add_ci` and one type.
#[derive(Clone)]
pub struct Name {
    pub stem: String,
    /// The first type named, which is the result's.
    pub result: Ty,
    /// The last type named, which is the sources'.
    pub source: Ty,
    pub typed: bool,
}

impl Name {
    pub fn parse(text: &str) -> Self {
        /// Words that name an encoding, or that only some generations spell out.
        const SILENT: [&str; 7] = ["e32", "e64", "dpp", "sdwa", "co", "nc", "num"];
        let words = || text.split('_').filter(|word| !SILENT.contains(word));
        let types = || words().filter_map(Ty::parse);
        Self {
            stem: words()
                .filter(|word| Ty::parse(word).is_none())
                .collect::<Vec<_>>()
                .join("_"),
            result: types().next().unwrap_or(Ty::U32),
            source: types().next_back().unwrap_or(Ty::U32),
            typed: types().next().is_some(),
        }
    }

    pub fn with_stem(&self, stem: &str) -> Self {
        Self {
            stem: stem.into(),
            ..self.clone()
        }
    }
}

/// How an operation reads its sources and writes its result.
#[derive(Clone, Copy, PartialEq)]
pub struct Signature {
    pub result: Ty,
    pub sources: [Ty; 3],
    /// Saturate an integer, or bring a float into [0, 1].
    pub clamp: bool,
    /// The factor of an output modifier.
    pub factor: f64,
}

impl Signature {
    const fn plain(result: Ty, source: Ty) -> Self {
        Self {
            result,
            sources: [source; 3],
            clamp: false,
            factor: 1.0,
        }
    }
}

/// What an operation's last source is, where the assembly leaves it out.
#[derive(Clone, Copy, PartialEq)]
pub enum Implied {
    Destination,
    Lane,
    /// `scc` on the scalar unit, `vcc` on the vector unit.
    Condition,
}

/// The condition that an operation reports, in `scc` or in a carry mask.
#[derive(Clone, Copy, PartialEq)]
pub enum Flag {
    None,
    NonZero,
    Overflow,
    /// The result is not the second source.
    ChoseFirst,
    /// The result itself, which goes nowhere else.
    Result,
}

type Evaluate = dyn Fn(&Signature, &mut Batch) + Send + Sync;

pub struct Op {
    pub signature: Signature,
    pub arity: usize,
    pub implied: Option<Implied>,
    pub flag: Flag,
    /// Whether the assembly gives the first two sources the other way round.
    pub reversed: bool,
    evaluate: Box<Evaluate>,
}

impl Op {
    /// The operation that a name stands for.
    pub fn find(name: &Name) -> Option<Self> {
        let forward = match name.stem.as_str() {
            "subrev" | "lshlrev" | "lshrrev" | "ashrrev" | "subbrev" | "subrev_ci" => {
                name.stem.replace("rev", "")
            }
            _ if !name.typed => return None,
            _ => {
                let by_type = if name.result.is_float() || name.source.is_float() {
                    float::find
                } else {
                    integer::find
                };
                return by_type(name)
                    .or_else(|| compare::find(name))
                    .or_else(|| pack::find(name));
            }
        };
        Some(Self {
            reversed: true,
            ..Self::find(&name.with_stem(&forward))?
        })
    }

    pub fn apply(&self, batch: &mut Batch) {
        (self.evaluate)(&self.signature, batch);
    }

    /// Applies the operation to one set of sources.
    pub fn apply_once(&self, batch: &mut Batch, sources: [u64; 3], flush: bool) -> u64 {
        for (lanes, source) in batch.sources.iter_mut().zip(sources) {
            lanes[0] = source;
        }
        (batch.count, batch.flush) = (1, flush);
        self.apply(batch);
        batch.results[0]
    }

    fn source(mut self, index: usize, ty: Ty) -> Self {
        self.signature.sources[index] = ty;
        self
    }

    fn sources(mut self, ty: Ty) -> Self {
        self.signature.sources = [ty; 3];
        self
    }

    fn result(mut self, ty: Ty) -> Self {
        self.signature.result = ty;
        self
    }

    fn implies(self, implied: Implied) -> Self {
        let op = Self {
            implied: Some(implied),
            ..self
        };
        let last = op.arity - 1;
        if implied == Implied::Condition {
            op.source(last, Ty::MASK)
        } else {
            op
        }
    }

    fn flags(self, flag: Flag) -> Self {
        Self { flag, ..self }
    }
}

/// What operations compute on.
trait Value: Copy {
    /// The signature that most instructions have.
    const USUAL: Signature;

    fn load(raw: u64, ty: Ty, flush: bool) -> Self;
    /// The result's bits, and whether it overflowed.
    fn store(self, signature: &Signature, flush: bool) -> (u64, bool);
}

impl Value for i128 {
    const USUAL: Signature = Signature::plain(Ty::U32, Ty::U32);

    #[inline]
    fn load(raw: u64, ty: Ty, _: bool) -> Self {
        ty.integer(raw)
    }

    #[inline]
    fn store(self, signature: &Signature, _: bool) -> (u64, bool) {
        let ty = signature.result;
        let wrapped = self as u64 & ones(ty.bits);
        let overflow = ty.integer(wrapped) != self;
        (
            if signature.clamp {
                ty.saturate(self)
            } else {
                wrapped
            },
            overflow,
        )
    }
}

impl Value for f64 {
    const USUAL: Signature = Signature::plain(Ty::F32, Ty::F32);

    #[inline]
    fn load(raw: u64, ty: Ty, flush: bool) -> Self {
        ty.value(if flush && ty == Ty::F32 {
            ty.flush(raw)
        } else {
            raw
        })
    }

    #[inline]
    fn store(self, signature: &Signature, flush: bool) -> (u64, bool) {
        let (ty, mut x) = (signature.result, self * signature.factor);
        if signature.clamp && ty.is_float() {
            x = if x > 0.0 { x.min(1.0) } else { 0.0 };
        }
        let raw = ty.encode(x);
        (
            if flush && ty == Ty::F32 {
                ty.flush(raw)
            } else {
                raw
            },
            false,
        )
    }
}

#[inline(always)]
fn each_lane<V: Value, const N: usize>(
    signature: Signature,
    flush: bool,
    batch: &mut Batch,
    f: impl Fn([V; N]) -> V,
) {
    let mut overflow = 0;
    for lane in 0..batch.count.min(64) {
        let load = |i: usize| V::load(batch.sources[i][lane], signature.sources[i], flush);
        let (raw, overflowed) = f(std::array::from_fn(load)).store(&signature, flush);
        batch.results[lane] = raw;
        overflow |= u64::from(overflowed) << lane;
    }
    batch.overflow = overflow;
}

impl Name {
    fn op<V: Value, const N: usize>(&self, f: impl Fn([V; N]) -> V + Send + Sync + 'static) -> Op {
        let evaluate = move |signature: &Signature, batch: &mut Batch| {
            // Constant types let the compiler drop the conversions.
            if *signature == V::USUAL && !batch.flush {
                each_lane(V::USUAL, false, batch, &f);
            } else {
                each_lane(*signature, batch.flush, batch, &f);
            }
        };
        Op {
            signature: Signature::plain(self.result, self.source),
            arity: N,
            implied: None,
            flag: Flag::None,
            reversed: false,
            evaluate: Box::new(evaluate),
        }
    }

    /// An operation on integers, or on the bits of floats.
    fn int<const N: usize>(&self, f: impl Fn([i128; N]) -> i128 + Send + Sync + 'static) -> Op {
        self.op(f)
    }

    /// An operation on values.
    fn real<const N: usize>(&self, f: impl Fn([f64; N]) -> f64 + Send + Sync + 'static) -> Op {
        self.op(f)
    }
}

/// `v_bitop3`: each bit of the result is the entry of `table` that the sources' bits select.
pub fn truth_table(name: &Name, table: i64) -> Op {
    name.int(move |[a, b, c]| {
        let pick = |x: i128, set: i64| if set == 0 { !x } else { x };
        let rows = (0..8).filter(|row| table >> row & 1 == 1);
        rows.fold(0, |result, row| {
            result | pick(a, row & 4) & pick(b, row & 2) & pick(c, row & 1)
        })
    })
}
