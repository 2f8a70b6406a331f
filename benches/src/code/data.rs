//! Seeded inputs. Floats are small multiples of 1/4, so that every order of adding them agrees.

use fastrand::Rng;
use wavesim::{Arg, Buffer, Type, View};

use super::case::{THREADS, sorted};

pub fn buffer(ty: Type, bits: &[u64]) -> Arg {
    Arg::Buffer(Buffer::new(ty, bits.iter().copied()), View::Pointer)
}

pub fn words(values: &[u64]) -> Arg {
    buffer(Type::U32, values)
}

pub fn zeros(ty: Type, count: usize) -> Arg {
    buffer(ty, &vec![0; count])
}

pub fn word(value: usize) -> Arg {
    Arg::Value(Type::U32, value as u64)
}

pub struct Data(Rng);

impl Data {
    pub fn new(seed: u64) -> Self {
        Self(Rng::with_seed(seed))
    }

    pub fn integers(&mut self, count: usize, range: std::ops::Range<u64>) -> Vec<u64> {
        (0..count).map(|_| self.0.u64(range.clone())).collect()
    }

    /// Floats up to 8, of which the share `coverage` is not zero.
    pub fn quarters(&mut self, ty: Type, count: usize, coverage: f64) -> Arg {
        let mut next = || {
            let value = if self.0.f64() < coverage {
                f64::from(self.0.u8(1..=32)) / 4.0
            } else {
                0.0
            };
            if ty == Type::F64 {
                value.to_bits()
            } else {
                (value as f32).to_bits().into()
            }
        };
        buffer(ty, &(0..count).map(|_| next()).collect::<Vec<_>>())
    }

    /// A byte for each thread, as in the flat, the skewed and the noisy parts of an image.
    pub fn pixels(&mut self) -> [(&'static str, Vec<u64>); 3] {
        [
            ("flat", self.runs(96)),
            ("skewed", self.zipf()),
            ("noise", self.integers(THREADS, 0..256)),
        ]
    }

    /// An index for each thread: sorted with a dozen of each, or all distinct.
    pub fn indices(&mut self) -> [(&'static str, Vec<u64>); 2] {
        let crowded = sorted(self.integers(THREADS, 0..THREADS as u64 / 12));
        [("sorted", crowded), ("distinct", self.permutation(THREADS))]
    }

    fn permutation(&mut self, count: usize) -> Vec<u64> {
        let mut values: Vec<_> = (0..count as u64).collect();
        self.0.shuffle(&mut values);
        values
    }

    fn runs(&mut self, mean_length: usize) -> Vec<u64> {
        let run = || vec![self.0.u64(..256); self.0.usize(1..=2 * mean_length)];
        std::iter::repeat_with(run)
            .flatten()
            .take(THREADS)
            .collect()
    }

    fn zipf(&mut self) -> Vec<u64> {
        let values = self.permutation(256);
        let mut total = 0.0;
        let mut bound = |rank: u16| {
            total += f64::from(rank).powf(-1.2);
            total
        };
        let bounds: Vec<_> = (1..=256).map(&mut bound).collect();
        let draws = (0..THREADS).map(|_| self.0.f64() * total);
        draws
            .map(|draw| values[bounds.partition_point(|&bound| bound < draw)])
            .collect()
    }
}
