//! Judges the events on one cell.

use super::{Regrouping, Verdict, search, sums};
use crate::program::{Op, Type};
use std::collections::HashMap;

/// How many events a verdict lists.
const LISTED: usize = 70;

/// One thread's access to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub thread: u32,
    pub op: Op,
    pub operand: u64,
    /// The value that it returned, if the program logged that.
    pub old: Option<u64>,
}

pub struct Cell<'a> {
    pub ty: Type,
    pub first: u64,
    pub last: u64,
    /// By thread, and in each thread's own order.
    pub events: &'a [Event],
}

impl Cell<'_> {
    /// Whether some order of the events, which keeps each thread's own, leads from the first value
    /// to the last and gives every event the value that it returned.
    pub fn judge(&self, sums: Regrouping) -> Verdict {
        if self.events.is_empty() {
            return self.require(self.first == self.last, "nothing should touch it");
        }
        let exact_sums = sums::are_exact(self);
        if !exact_sums && sums != Regrouping::None {
            return Verdict::Undecided;
        }
        let logged = self.events.iter().filter(|e| e.old.is_some()).count();
        if logged == self.events.len() {
            return self.judge_returned_values();
        }
        if logged == 0 && self.has_one_outcome(exact_sums) {
            let apply = |value, event: &Event| self.apply(value, event);
            let expected = self.events.iter().fold(self.first, apply);
            let why = format!("every order gives {expected:#x}");
            return self.require(expected == self.plain(self.last), &why);
        }
        if logged == 0 && self.all(|op| matches!(op, Op::Xchg | Op::Store)) {
            let wrote_last = |events: &[Event]| events[events.len() - 1].operand == self.last;
            let why = "no thread's last write has the last value";
            return self.require(self.threads().any(wrote_last), why);
        }
        match search::has_order(self) {
            Some(found) => self.require(found, "no serial order fits"),
            None => Verdict::Undecided,
        }
    }

    /// With every value known, an order is an Euler path along edges from old value to new. The
    /// search then adds each thread's own order, as far as its budget goes.
    fn judge_returned_values(&self) -> Verdict {
        if !self.events.iter().any(|e| e.old == Some(self.first)) {
            return self.require(false, "no thread got the first value, bit for bit");
        }
        if !self.has_euler_path() {
            return self.require(false, "the returned values form no serial order");
        }
        let once_each = self.threads().all(|events| events.len() == 1);
        let in_order = once_each || search::has_order(self) != Some(false);
        self.require(in_order, "every order that fits reverses a thread's own")
    }

    fn has_euler_path(&self) -> bool {
        let mut edges: HashMap<u64, Vec<u64>> = HashMap::new();
        let mut surplus = HashMap::from([(self.plain(self.first), -1)]);
        *surplus.entry(self.plain(self.last)).or_default() += 1;
        for event in self.events {
            let old = self.plain(event.old.expect("every value is logged"));
            let new = self.apply(old, event);
            edges.entry(old).or_default().push(new);
            *surplus.entry(old).or_default() += 1;
            *surplus.entry(new).or_default() -= 1;
        }
        let mut reached = vec![self.plain(self.first)];
        while let Some(value) = reached.pop() {
            reached.extend(edges.remove(&value).unwrap_or_default());
        }
        edges.is_empty() && surplus.values().all(|&count: &i32| count == 0)
    }

    fn has_one_outcome(&self, exact_sums: bool) -> bool {
        let Event { op, operand, .. } = self.events[0];
        let alike = |event: &Event| (event.op, event.operand) == (op, operand);
        self.events.iter().all(alike) || exact_sums && self.all(|other| op.commutes_with(other))
    }

    fn all(&self, test: impl Fn(Op) -> bool) -> bool {
        self.events.iter().all(|event| test(event.op))
    }

    pub(super) fn threads(&self) -> impl Iterator<Item = &[Event]> {
        self.events.chunk_by(|a, b| a.thread == b.thread)
    }

    pub(super) fn apply(&self, old: u64, event: &Event) -> u64 {
        self.plain(event.op.apply(self.ty, old, event.operand))
    }

    /// Drops what float operations leave open: a NaN's payload, and for some the sign of zero.
    pub(super) fn plain(&self, bits: u64) -> u64 {
        let Some(format) = self.ty.format() else {
            return bits;
        };
        self.ty.build(|index| match self.ty.extract(bits, index) {
            zero if zero == format.sign() && !self.all(|op| !op.confuses_zeros()) => 0,
            nan if format.decode(nan).is_nan() => format.quiet_nan(),
            other => other,
        })
    }

    fn require(&self, holds: bool, why: &str) -> Verdict {
        if holds {
            return Verdict::Right;
        }
        let (ty, first, last, count) = (self.ty, self.first, self.last, self.events.len());
        let mut text = format!("{why}\n{ty:?} {first:#x} became {last:#x} in {count} accesses");
        for event in self.events.iter().take(LISTED) {
            let (thread, op, operand) = (event.thread, event.op, event.operand);
            text += &format!("\n  thread {thread}: {op:?} {operand:#x}");
            if let Some(old) = event.old {
                text += &format!(" returned {old:#x}");
            }
        }
        Verdict::Wrong(text)
    }
}
