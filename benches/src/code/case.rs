//! A kernel with its input, and what makes its result right.

use std::collections::HashMap;

use wavesim::{Arg, Buffer, Job};

pub const GROUPS: u32 = 2;
pub const THREADS: usize = GROUPS as usize * 256;

/// What may differ in a buffer that depends on the order of the atomics.
enum Freedom {
    AnyOrder,
    /// The values that atomic adds returned, given each thread's counter and positive addend.
    Tickets {
        counters: Vec<u64>,
        addends: Vec<u64>,
    },
}

pub struct Case {
    pub input: &'static str,
    pub job: Job,
    free: Option<(usize, Freedom)>,
}

impl Case {
    pub fn new(kernel: &str, input: &'static str, args: &[&Arg]) -> Self {
        let job = Job {
            kernel: kernel.into(),
            groups: [GROUPS, 1, 1],
            block: [256, 1, 1],
            args: args.iter().copied().cloned().collect(),
            ..Job::default()
        };
        Self {
            input,
            job,
            free: None,
        }
    }

    /// Makes the workgroups 16 by 16.
    pub fn tiled(mut self) -> Self {
        self.job.block = [16, 16, 1];
        self
    }

    pub fn any_order(self, buffer: usize) -> Self {
        Self {
            free: Some((buffer, Freedom::AnyOrder)),
            ..self
        }
    }

    pub fn tickets(self, buffer: usize, counters: &[u64], addends: &[u64]) -> Self {
        let tickets = Freedom::Tickets {
            counters: counters.into(),
            addends: addends.into(),
        };
        Self {
            free: Some((buffer, tickets)),
            ..self
        }
    }

    /// Whether a run's buffers are as good as those of the run without any optimiser.
    pub fn accepts(&self, reference: &[Buffer], actual: &[Buffer]) -> bool {
        let mut pairs = reference.iter().zip(actual).enumerate();
        pairs.all(|(index, (reference, actual))| match &self.free {
            Some((buffer, freedom)) if *buffer == index => match freedom {
                Freedom::AnyOrder => sorted(reference.bits.clone()) == sorted(actual.bits.clone()),
                Freedom::Tickets { counters, addends } => serial(&actual.bits, counters, addends),
            },
            _ => reference == actual,
        })
    }
}

pub fn sorted<T: Ord>(mut values: Vec<T>) -> Vec<T> {
    values.sort_unstable();
    values
}

/// Whether some order of the adds, on counters that start at 0, returns these values.
fn serial(returned: &[u64], counters: &[u64], addends: &[u64]) -> bool {
    let mut totals = HashMap::new();
    let adds = sorted(returned.iter().zip(counters).zip(addends).collect());
    adds.into_iter()
        .all(|((&old, counter), addend)| totals.insert(counter, old + addend).unwrap_or(0) == old)
}

#[cfg(test)]
mod tests {
    use wavesim::Type;

    use super::*;

    #[test]
    fn only_the_free_buffer_may_differ_and_only_as_it_says() {
        let buffers = |total, rest: [u64; 3]| {
            [
                Buffer::new(Type::U32, [total]),
                Buffer::new(Type::U32, rest),
            ]
        };
        let case = || Case::new("k", "", &[]);
        let reference = buffers(7, [0, 2, 0]);
        let tickets = case().tickets(1, &[0, 0, 1], &[2, 5, 1]);
        assert!(tickets.accepts(&reference, &buffers(7, [5, 0, 0])));
        assert!(!tickets.accepts(&reference, &buffers(7, [2, 0, 0])));
        assert!(!tickets.accepts(&reference, &buffers(8, [0, 2, 0])));
        assert!(
            case()
                .any_order(1)
                .accepts(&reference, &buffers(7, [2, 0, 0]))
        );
        assert!(
            !case()
                .any_order(1)
                .accepts(&reference, &buffers(7, [2, 2, 0]))
        );
        assert!(!case().accepts(&reference, &buffers(7, [2, 0, 0])));
    }
}
