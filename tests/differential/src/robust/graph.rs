//! Functions with a random flow graph: irreducible, unreachable and endless parts included.

use super::snippets::{Dialect, Writer};
use crate::dice::Dice;
use crate::emit::Unit;

/// Each block's successors. Block 0 is the entry.
struct Graph(Vec<Vec<usize>>);

/// The `i32` values and global pointers that a block defines.
#[derive(Default)]
struct Defined {
    numbers: Vec<String>,
    pointers: Vec<String>,
}

pub fn unit(name: &str, dialect: Dialect, mut dice: Dice) -> Unit {
    let graph = Graph::random(&mut dice);
    let mut writer = Writer::new(dialect, dice);
    let mut defined: Vec<Defined> = Vec::new();
    let mut outgoing = Vec::new();
    for block in 0..graph.0.len() {
        if block > 0 {
            let visible = || (0..block).filter(|&d| graph.dominates(d, block));
            let numbers = visible().flat_map(|d| defined[d].numbers.clone());
            let pointers = visible().flat_map(|d| defined[d].pointers.clone());
            (writer.numbers, writer.pointers) = (numbers.collect(), pointers.collect());
            writer.ir.start(&label(block));
        }
        let number = write_block(&mut writer, &graph, block);
        let pointer = writer.pointers.last().cloned();
        outgoing.push((number, pointer.unwrap_or("%global".into())));
        defined.push(Defined {
            numbers: std::mem::take(&mut writer.numbers),
            pointers: std::mem::take(&mut writer.pointers),
        });
    }
    for (block, (number, pointer)) in outgoing.iter().enumerate() {
        writer.ir.rename(&format!("%number.{block}"), number);
        writer.ir.rename(&format!("%pointer.{block}"), pointer);
    }
    writer.finish(name, "")
}

fn label(block: usize) -> String {
    match block {
        0 => "entry".into(),
        _ => format!("block.{block}"),
    }
}

/// Returns the number that the block passes to the phis of its successors.
fn write_block(writer: &mut Writer, graph: &Graph, block: usize) -> String {
    let carried = write_phis(writer, graph, block);
    if !graph.reaches(block, None) {
        write_cycles(writer);
    }
    let successors = &graph.0[block];
    if let (Some(seen), &[exit, again]) = (carried, &successors[..])
        && again == block
        && writer.dice.chance(50)
    {
        return write_retry(writer, &seen, exit, block);
    }
    for _ in 0..writer.dice.between((block == 0).into(), 2) {
        writer.snippet();
    }
    match successors[..] {
        [] if writer.dice.chance(12) => writer.ir.line("unreachable"),
        [] => writer.ir.line("ret void"),
        [only] => writer.ir.jump(&label(only)),
        [then, otherwise] => {
            let condition = writer.condition();
            writer
                .ir
                .branch(&condition, &label(then), &label(otherwise));
        }
        [default, ref cases @ ..] => {
            let case = |(value, &to)| format!("i32 {value}, label %{} ", label(to));
            let cases: String = cases.iter().enumerate().map(case).collect();
            let (number, default) = (writer.number(), label(default));
            let switch = format!("switch i32 {number}, label %{default} [ {cases}]");
            writer.ir.line(switch);
        }
    }
    writer.number()
}

/// Returns the phi of numbers, if the block has predecessors.
fn write_phis(writer: &mut Writer, graph: &Graph, block: usize) -> Option<String> {
    let incoming = |what: &str| {
        let edge = |from| format!("[%{what}.{from}, %{}]", label(from));
        let edges: Vec<_> = graph.predecessors(block).map(edge).collect();
        edges.join(", ")
    };
    graph.predecessors(block).next()?;
    let number = writer.ir.effect(format!("phi i32 {}", incoming("number")));
    writer.numbers.push(number.clone());
    if writer.dice.chance(30) {
        let phi = format!("phi ptr addrspace(1) {}", incoming("pointer"));
        let phi = writer.ir.effect(phi);
        let next = format!("getelementptr i64, ptr addrspace(1) {phi}, i32 1");
        writer.pointers.extend([phi, writer.ir.effect(next)]);
    }
    Some(number)
}

/// Unreachable code may use a value in its own definition, which can send an analysis in circles.
fn write_cycles(writer: &mut Writer) {
    let (number, pointer) = (writer.ir.name("cycle"), writer.ir.name("cycle"));
    let op = writer.dice.pick(&["add", "and", "lshr", "udiv", "mul"]);
    writer.ir.define(&number, format!("{op} i32 {number}, 3"));
    let step = format!("getelementptr i64, ptr addrspace(1) {pointer}, i32 1");
    writer.ir.define(&pointer, step);
    writer.numbers = vec![number];
    writer.pointers = vec![pointer];
}

/// A block that is a compare-and-swap loop, or nearly one. Returns what the swap found.
fn write_retry(writer: &mut Writer, seen: &str, exit: usize, block: usize) -> String {
    let address = match writer.dice.chance(70) {
        true => "ptr addrspace(1) %global".into(),
        false => writer.address(1),
    };
    let (op, operand) = (writer.dice.pick(&["add", "sub", "or"]), writer.number());
    let new = writer.ir.effect(format!("{op} i32 {seen}, {operand}"));
    let swap = format!("cmpxchg {address}, i32 {seen}, i32 {new} monotonic monotonic");
    let pair = writer.ir.effect(swap);
    let field = |index| format!("extractvalue {{ i32, i1 }} {pair}, {index}");
    let (found, success) = (writer.ir.effect(field(0)), writer.ir.effect(field(1)));
    writer.numbers.extend([new, found.clone()]);
    if writer.dice.chance(20) {
        writer.snippet();
    }
    writer.ir.branch(&success, &label(exit), &label(block));
    found
}

impl Graph {
    fn random(dice: &mut Dice) -> Graph {
        let blocks = dice.between(1, 6) as usize;
        let successors = |block: usize| {
            let count = match block + 1 == blocks {
                true if block == 0 || dice.chance(90) => 0,
                _ => dice.weighted(&[(1, 0), (5, 1), (12, 2), (1, 4)]),
            };
            let successor = |place| match dice.below(10) {
                0..7 if place == 0 => (block + 1).min(blocks - 1),
                0..3 if block > 0 => block,
                _ => 1 + dice.index(blocks - 1),
            };
            (0..count).map(successor).collect()
        };
        Graph((0..blocks).map(successors).collect())
    }

    /// Once for each edge.
    fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        let edges = self.0.iter().enumerate();
        edges.flat_map(move |(from, to)| to.iter().filter(move |&&b| b == block).map(move |_| from))
    }

    fn dominates(&self, dominator: usize, block: usize) -> bool {
        !self.reaches(block, Some(dominator))
    }

    /// Whether a path leads from the entry to `goal` without passing `avoided`.
    fn reaches(&self, goal: usize, avoided: Option<usize>) -> bool {
        let (mut seen, mut pending) = (vec![false; self.0.len()], vec![0]);
        while let Some(block) = pending.pop() {
            if Some(block) != avoided && !std::mem::replace(&mut seen[block], true) {
                pending.extend(&self.0[block]);
            }
        }
        seen[goal]
    }
}
