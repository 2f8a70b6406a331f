//! Decides whether an outcome is that of some serial order of a program's accesses.
//!
//! `replay` runs each thread by itself, taking returned values from the log, and collects the
//! *events* on each cell. `cell` then judges each cell's events by themselves.

mod cell;
mod replay;
mod search;
mod sums;

pub use cell::{Cell, Event};

use crate::input::Input;
use crate::program::{Program, THREADS};

/// What a word of the log holds until it is written.
pub const UNWRITTEN: u64 = 0xa5c3_96e1_5a3c_691e;

/// Which float sums the pass may regroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Regrouping {
    None,
    /// Those of one instruction, which may change rounding but not cause an overflow.
    Lanes,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Right,
    Wrong(String),
    /// There are too many orders to try, or float sums that round. Fewer threads may settle it.
    Undecided,
}

/// Memory after a run.
#[derive(Clone, Debug)]
pub struct Outcome {
    pub arenas: Vec<Vec<u64>>,
    pub table: Vec<u64>,
    pub log: Vec<u64>,
}

pub fn judge(program: &Program, input: &Input, outcome: &Outcome, sums: Regrouping) -> Verdict {
    if outcome.table != input.table {
        return Verdict::Wrong("the read-only table changed".into());
    }
    let history = replay::replay(program, input, &outcome.log);
    let stray = |&word: &usize| (outcome.log[word] ^ UNWRITTEN) & !history.logged[word] != 0;
    if let Some(word) = (THREADS as usize..outcome.log.len()).find(stray) {
        let (row, thread) = (word as u32 / THREADS, word as u32 % THREADS);
        return Verdict::Wrong(format!(
            "thread {thread} wrote row {row} of the log, and should not have"
        ));
    }
    let mut verdict = Verdict::Right;
    for (arena, cells) in history.events.iter().enumerate() {
        for (index, events) in cells.iter().enumerate() {
            let cell = Cell {
                ty: program.arenas[arena].ty,
                first: input.arenas[arena][index],
                last: outcome.arenas[arena][index],
                events,
            };
            match cell.judge(sums) {
                Verdict::Right => {}
                Verdict::Undecided => verdict = Verdict::Undecided,
                Verdict::Wrong(why) => {
                    return Verdict::Wrong(format!("cell {index} of arena {arena}: {why}"));
                }
            }
        }
    }
    verdict
}
