//! Takes atomics out of loops.
//!
//! ```text
//! loop {                       sum = identity
//!     if (c) atomic(p, v)  =>  loop { if (c) sum = combine(sum, v) }
//! }                            if (sum != identity) atomic(p, sum)
//! ```
//!
//! A lane that never reached the atomic still has the identity, and so touches nothing. The test
//! is left out where every lane must have reached it.

use std::cmp::Reverse;

use super::{Carried, Edits};
use crate::facts::loops::{Accumulation, Accumulator};
use crate::llvm::{Block, Builder, Function, Type, Value};
use crate::wave::Math;

/// Where the accumulators of one loop start and end.
struct Layout<'a> {
    /// The last instruction before the loop.
    before: Value,
    /// The first instruction of each exit block.
    exits: Vec<Value>,
    /// Accumulators that a lane updates all or none of, and whether every lane does.
    batches: Vec<(Vec<&'a Accumulator>, bool)>,
}

impl<'a> Layout<'a> {
    fn new(function: &Function, accumulation: &'a Accumulation) -> Self {
        let edges = accumulation.around.exits();
        let mut exits: Vec<Value> = Vec::new();
        for start in edges.iter().map(|&(_, to)| to.start()) {
            if !exits.contains(&start) {
                exits.push(start);
            }
        }
        let blocks = |accumulator: &Accumulator| {
            let mut blocks: Vec<Block> = accumulator
                .sites
                .iter()
                .map(|site| site.instruction.parent())
                .collect();
            blocks.dedup();
            blocks
        };
        let always = |accumulator: &Accumulator| {
            blocks(accumulator).into_iter().any(|block| {
                edges
                    .iter()
                    .all(|&(from, _)| function.dominates(block, from))
            })
        };
        let together =
            |a: &Accumulator, b: &Accumulator| (always(a) && always(b)) || blocks(a) == blocks(b);
        let batches = accumulation.accumulators.chunk_by(together);
        let entry = function.immediate_dominator(accumulation.around.header());
        Self {
            before: entry.expect("the entry block heads no loop").terminator(),
            exits,
            batches: batches
                .map(|batch| (batch.iter().collect(), always(&batch[0])))
                .collect(),
        }
    }
}

/// Carries out `accumulations`, and returns the atomics that now stand after the loops.
pub fn accumulate(function: &Function, mut accumulations: Vec<Accumulation>) -> Vec<Value> {
    // Inner loops go first, so that their new exit blocks stay outside the outer ones' edits.
    accumulations
        .sort_by_cached_key(|accumulation| Reverse(accumulation.around.outwards().count()));
    for accumulation in &accumulations {
        function.dedicate_exits(accumulation.around);
    }
    let layouts: Vec<_> = accumulations
        .iter()
        .map(|accumulation| Layout::new(function, accumulation))
        .collect();

    let builder = Builder::at(function, function.entry().start());
    let (mut atomics, mut edits) = (Vec::new(), Edits::default());
    let mut pending = Vec::new();
    for layout in &layouts {
        for (batch, always) in &layout.batches {
            let sums: Vec<_> = batch
                .iter()
                .map(|&accumulator| Sum::start(&builder, accumulator, layout.before))
                .collect();
            edits.variables.extend(sums.iter().map(|sum| sum.variable));
            pending.push((sums, *always, &layout.exits));
        }
    }
    for (sums, always, exits) in pending {
        for &exit in exits {
            builder.seek(exit);
            atomics.extend(flush(&builder, &sums, always));
        }
    }
    let sites = accumulations
        .iter()
        .flat_map(|accumulation| &accumulation.accumulators)
        .flat_map(|accumulator| &accumulator.sites);
    edits
        .replaced
        .extend(sites.map(|site| (site.instruction, None)));
    edits.apply(function);
    atomics
}

struct Sum<'a> {
    accumulator: &'a Accumulator,
    math: Math<'a>,
    variable: Value,
}

impl<'a> Sum<'a> {
    /// Clears a variable in front of `before`, and adds to it at each of the atomics.
    fn start(build: &'a Builder<'a>, accumulator: &'a Accumulator, before: Value) -> Self {
        let first = &accumulator.sites[0];
        let math = Math::new(build, first.operator, first.number);
        let variable = build.variable(math.term_type());
        build.seek(before);
        build.write(variable, math.identity());
        for site in &accumulator.sites {
            build.seek(site.instruction);
            build.locate(site.instruction);
            build.write(
                variable,
                math.combine(build.read(variable), math.term(site.value())),
            );
        }
        Self {
            accumulator,
            math,
            variable,
        }
    }
}

fn flush(build: &Builder, sums: &[Sum], always: bool) -> Vec<Value> {
    build.locate(sums[0].accumulator.sites[0].instruction);
    let read = |sum: &Sum| {
        if always {
            build.read(sum.variable)
        } else {
            build.freeze(build.read(sum.variable))
        }
    };
    let totals: Vec<_> = sums.iter().map(read).collect();
    let mut atomics = Vec::new();
    let mut issue = || {
        for (sum, &total) in sums.iter().zip(&totals) {
            let (site, mut carried) = (&sum.accumulator.sites[0], Carried::default());
            carried.bring(build, &sum.accumulator.address, |value| value);
            let address: Vec<_> = site
                .address_operands()
                .into_iter()
                .map(|operand| carried.get(operand))
                .collect();
            let atomic = site.issue(build, &address, sum.math.operand(total));
            atomic.forget_aliasing();
            atomics.push(atomic);
        }
        Vec::new()
    };
    if always {
        issue();
    } else {
        let changes = sums
            .iter()
            .zip(&totals)
            .map(|(sum, &total)| sum.math.changes(total));
        build.if_then(
            changes
                .reduce(|a, b| build.or(a, b))
                .expect("a batch has a sum"),
            issue,
            Type::poison,
        );
    }
    atomics
}
