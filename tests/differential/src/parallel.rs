//! Spreads seeds over threads.

use crate::report::Report;
use std::sync::Mutex;

/// Runs `work` on each seed that `seeds` gives, on this many threads, and merges the reports.
pub fn for_each_seed(
    seeds: impl Iterator<Item = u64> + Send,
    threads: usize,
    work: impl Fn(u64) -> Report + Sync,
) -> Report {
    let (seeds, total) = (Mutex::new(seeds), Mutex::new(Report::default()));
    let next = || seeds.lock().expect("no worker panics").next();
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while let Some(seed) = next() {
                    let report = work(seed);
                    total.lock().expect("no worker panics").merge(report);
                }
            });
        }
    });
    let mut total = total.into_inner().expect("no worker panics");
    total.failures.sort_by(|a, b| a.name.cmp(&b.name));
    total
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
