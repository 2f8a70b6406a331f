//! Searches the interleavings of a cell's threads for one that fits.

use super::{Cell, Event};
use std::collections::HashSet;

/// How many times a search may look at a thread.
const BUDGET: usize = 150_000;

/// How far each thread has come, and the cell's value.
type State = (Vec<u16>, u64);

/// Whether an order fits, or `None` if the budget ends before that is known.
pub fn has_order(cell: &Cell) -> Option<bool> {
    let threads: Vec<_> = cell.threads().collect();
    let mut seen = HashSet::new();
    let mut pending: Vec<State> = vec![(vec![0; threads.len()], cell.plain(cell.first))];
    let mut budget = BUDGET;
    while let Some((done, value)) = pending.pop() {
        let next = |thread: usize| Some((thread, threads[thread].get(done[thread] as usize)?));
        let mut ready: Vec<_> = (0..threads.len()).filter_map(next).collect();
        if ready.is_empty() && value == cell.plain(cell.last) {
            return Some(true);
        }
        ready.retain(|(_, event)| event.old.is_none_or(|old| cell.plain(old) == value));
        // An event that must see this value and leaves it as it is might as well go at once.
        let idle = |event: &Event| event.old.is_some() && cell.apply(value, event) == value;
        if let Some(&first) = ready.iter().find(|(_, event)| idle(event)) {
            ready = vec![first];
        }
        // The last is tried first: a value that fits, then the order of a wave in lockstep.
        ready.sort_by_key(|&(t, event)| std::cmp::Reverse((event.old.is_none(), done[t], t)));
        budget = budget.checked_sub(threads.len() + ready.len() * (4 + threads.len() / 16))?;
        for (thread, event) in ready {
            let mut state = (done.clone(), cell.apply(value, event));
            state.0[thread] += 1;
            if seen.insert(state.clone()) {
                pending.push(state);
            }
        }
    }
    Some(false)
}
