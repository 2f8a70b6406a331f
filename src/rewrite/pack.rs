//! Issues several atomics, whose results are unused, as one instruction.
//!
//! ```text
//! total = reduce_together(values)         lane i gets the total of atomic i
//! if (i < count) atomic(addresses[i], total)
//! ```
//!
//! The lane's *slot* i is its number in a full wave, and otherwise its rank.

use super::frame::{Frame, Task};
use crate::facts::Form;
use crate::llvm::{Builder, IntPredicate, Opcode, Value};
use crate::plan::Scan;
use crate::site::Memory;
use crate::wave::Whole;

/// A pack, with the total that each slot is to issue.
struct Reduced<'t, 'a> {
    tasks: Vec<&'t Task<'a>>,
    total: Value,
}

impl<'a> Frame<'a> {
    /// Issues the packs if the wave allows it, and otherwise runs `fallback`.
    pub(super) fn pack(&self, full: bool, fallback: impl FnOnce() -> Vec<Value>) -> Vec<Value> {
        let (wave, build) = (self.wave, self.wave.build);
        let slot = self.slot(full);
        let reduce = || -> Vec<_> {
            self.cluster
                .packs
                .iter()
                .map(|pack| self.reduce(pack, slot, full))
                .collect()
        };
        // Sums that may overflow are reduced first, so that one test serves for that too. Lanes
        // without a slot hold other lanes' totals again, so they may vote.
        let is_guarded = |task: &Task| task.member.guards_overflow;
        let early = self.tasks.iter().any(is_guarded).then(reduce);
        let guarded = early
            .iter()
            .flatten()
            .filter(|pack| pack.tasks.iter().copied().any(is_guarded));
        let safe = guarded
            .map(|pack| pack.tasks[0].math.is_safe(pack.total, false))
            .reduce(|a, b| build.and(a, b));
        let possible = if full {
            wave.is_every_lane(safe.map_or_else(|| wave.active(), |safe| wave.ballot(safe)))
        } else {
            let largest = self.cluster.packs.iter().map(Vec::len).max().unwrap_or(0);
            let enough = wave.at_least(wave.active(), largest as u32);
            safe.map_or(enough, |safe| build.and(enough, wave.all(safe)))
        };
        build.if_else(build.not(possible), fallback, || {
            self.issue_packs(&early.unwrap_or_else(reduce), slot, full);
            Vec::new()
        })
    }

    fn slot(&self, full: bool) -> Value {
        let (wave, build) = (self.wave, self.wave.build);
        let reach = wave.target.gather_reach;
        match full {
            false => wave.rank(wave.active()),
            // LLVM will not hoist the lane's number out of a loop, nor then what is looked up by it.
            true if reach == wave.target.lanes => build.on_entry(|| wave.low_lane()),
            true => build.binary_with(
                Opcode::And,
                build.on_entry(|| wave.lane()),
                (reach - 1).into(),
            ),
        }
    }

    fn reduce(&self, pack: &[usize], slot: Value, full: bool) -> Reduced<'_, 'a> {
        let (wave, build) = (self.wave, self.wave.build);
        let tasks = pack.iter().map(|&index| &self.tasks[index]);
        // Counted totals take the last slots, unless that would reorder one thread's float sums.
        let in_order = tasks
            .clone()
            .any(|task| task.needs_scan() && task.member.guards_overflow);
        let (mut tasks, counted): (Vec<_>, Vec<_>) =
            tasks.partition(|task| task.needs_scan() || in_order);
        let terms: Vec<_> = tasks
            .iter()
            .map(|task| task.math.term(task.value))
            .collect();
        let mut total = tasks
            .first()
            .map(|task| wave.reduce_together(task.math, &terms, (!full).then_some(slot)));
        for task in counted {
            let own = self.sums(&Whole::new(wave, Scan::Dpp, false), task).total;
            let is_later = build.compare_with(IntPredicate::UGE, slot, tasks.len() as u64);
            total = Some(total.map_or(own, |earlier| build.select(is_later, own, earlier)));
            tasks.push(task);
        }
        Reduced {
            tasks,
            total: total.expect("a pack has a member"),
        }
    }

    /// Packs of one size use the same lanes, and share a region.
    fn issue_packs(&self, packs: &[Reduced], slot: Value, full: bool) {
        let (wave, build) = (self.wave, self.wave.build);
        for alike in packs.chunk_by(|a, b| a.tasks.len() == b.tasks.len()) {
            let count = alike[0].tasks.len() as u32;
            let has_slot = if full {
                wave.is_in(wave.active_where(|lane| lane % wave.target.gather_reach < count))
            } else {
                build.compare_with(IntPredicate::ULT, slot, count.into())
            };
            build.in_some_lanes(
                has_slot,
                || {
                    for Reduced { tasks, total } in alike {
                        let operands = 0..tasks[0].forms.len();
                        let address: Vec<_> = operands
                            .map(|operand| address_by_slot(build, tasks, operand, Some(slot)))
                            .collect();
                        self.issue(tasks[0], &address, tasks[0].math.operand(*total));
                    }
                    Vec::new()
                },
                &[],
            );
        }
    }
}

/// Builds one address operand, so that each slot has that of its task. A single task needs no slot.
pub(super) fn address_by_slot(
    build: &Builder,
    tasks: &[&Task],
    operand: usize,
    slot: Option<Value>,
) -> Value {
    let forms: Vec<Form> = tasks.iter().map(|task| task.forms[operand]).collect();
    let by_slot = |values: Vec<Value>| {
        let changes = (1..)
            .zip(values.windows(2))
            .filter(|(_, pair)| pair[0] != pair[1]);
        changes.fold(values[0], |earlier, (first, pair)| {
            build.select(
                build.compare_with(
                    IntPredicate::UGE,
                    slot.expect("several tasks have slots"),
                    first,
                ),
                pair[1],
                earlier,
            )
        })
    };
    // Constants mostly step evenly, so take the first step times the slot, and look up the rest.
    let constants = |numbers: Vec<i64>, bits| {
        let (ty, step) = (
            build.int_type(bits),
            numbers
                .get(1)
                .map_or(0, |second| second.wrapping_sub(numbers[0])),
        );
        let rest = (0..).zip(numbers).map(|(slot, number): (i64, i64)| {
            ty.int(number.wrapping_sub(slot.wrapping_mul(step)) as u64)
        });
        let rest = by_slot(rest.collect());
        let stepped = slot
            .filter(|_| step != 0)
            .map(|slot| build.binary_with(Opcode::Mul, build.resize(slot, ty), step as u64));
        stepped.map_or(rest, |stepped| add(build, stepped, rest))
    };
    let index = forms[0].index_type.map(|ty| {
        let indices = by_slot(
            forms
                .iter()
                .map(|form| form.index.unwrap_or(ty.int(0)))
                .collect(),
        );
        add(
            build,
            indices,
            constants(
                forms.iter().map(|form| form.addend).collect(),
                ty.int_bits().unwrap_or(64),
            ),
        )
    });
    let Some(roots) = forms
        .iter()
        .map(|form| form.root)
        .collect::<Option<Vec<_>>>()
    else {
        return index.expect("an operand without a root is an integer");
    };
    let mut pointer = by_slot(roots);
    let wide = build.int_type(
        if matches!(tasks[0].member.site.memory, Memory::Flat | Memory::Global) {
            64
        } else {
            32
        },
    );
    if let Some(index) = index {
        let index = build.cast(
            if forms[0].signed {
                Opcode::SExt
            } else {
                Opcode::ZExt
            },
            index,
            wide,
        );
        pointer = build.offset(
            pointer,
            build.binary_with(Opcode::Mul, index, forms[0].scale as u64),
        );
    }
    // A uniform base with a small unsigned offset for each lane is an addressing mode.
    let lowest = forms.iter().map(|form| form.offset).min().unwrap_or(0);
    let offsets: Vec<_> = forms
        .iter()
        .map(|form| form.offset.wrapping_sub(lowest))
        .collect();
    let bits = if offsets.iter().all(|&offset| u32::try_from(offset).is_ok()) {
        32
    } else {
        64
    };
    let steps = [
        wide.int(lowest as u64),
        build.resize(constants(offsets, bits), wide),
    ];
    steps
        .into_iter()
        .filter(|bytes| bytes.unsigned() != Some(0))
        .fold(pointer, |pointer, bytes| build.offset(pointer, bytes))
}

fn add(build: &Builder, left: Value, right: Value) -> Value {
    match (left.unsigned(), right.unsigned()) {
        (_, Some(0)) => left,
        (Some(0), _) => right,
        _ => build.binary(Opcode::Add, left, right),
    }
}
