//! Seeded choices.

/// A source of random choices that depend on nothing but its seeds.
pub struct Dice(fastrand::Rng);

impl Dice {
    /// The stream named by a path of seeds, such as a batch, a kernel in it and one of its inputs.
    pub fn new(seeds: &[u64]) -> Dice {
        let mix = |state: u64, seed: &u64| fastrand::Rng::with_seed(state ^ seed).u64(..);
        Dice(fastrand::Rng::with_seed(seeds.iter().fold(0, mix)))
    }

    pub fn bits(&mut self) -> u64 {
        self.0.u64(..)
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.0.u32(..limit)
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: u32, high: u32) -> u32 {
        self.0.u32(low..=high)
    }

    pub fn index(&mut self, length: usize) -> usize {
        self.below(length as u32) as usize
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.index(choices.len())].clone()
    }

    /// One of `choices`, each as likely as its weight.
    pub fn weighted<T: Clone>(&mut self, choices: &[(u32, T)]) -> T {
        let mut roll = self.below(choices.iter().map(|(weight, _)| weight).sum());
        for (weight, choice) in choices {
            if roll < *weight {
                return choice.clone();
            }
            roll -= weight;
        }
        unreachable!("the roll is below the sum of the weights")
    }

    /// As `weighted`, among the choices that `allowed` accepts.
    pub fn weighted_if<T: Copy>(
        &mut self,
        choices: &[(u32, T)],
        allowed: impl Fn(T) -> bool,
    ) -> Option<T> {
        let choices: Vec<_> = choices.iter().copied().filter(|c| allowed(c.1)).collect();
        (!choices.is_empty()).then(|| self.weighted(&choices))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}
