//! Functions from `llvm-stress`, with atomics put in.

use super::snippets::{Dialect, Writer};
use crate::dice::Dice;
use crate::emit::Unit;
use anyhow::{Context, Result};
use harness::Llvm;

pub fn unit(name: &str, llvm: &Llvm, dialect: Dialect, mut dice: Dice) -> Result<Unit> {
    let (seed, size) = (dice.below(u32::MAX), dice.between(10, 45));
    let flags = [format!("-seed={seed}"), format!("-size={size}")];
    let text = llvm.tool("llvm-stress").args(flags).run()?.stdout;
    let mut lines = text.lines().skip_while(|line| !line.starts_with("define"));
    let header = lines.next().context("llvm-stress wrote no function")?;
    let parameters = header.split(['(', ')']).nth(1).unwrap_or_default();

    let mut writer = Writer::new(dialect, dice);
    // The entry block's label is the writer's own. llvm-stress writes no phi that would name it.
    for line in lines.skip(1).take_while(|line| *line != "}") {
        if let Some(instruction) = line.strip_prefix("  ") {
            copy(&mut writer, instruction);
        } else if let Some((label, _)) = line.split_once(':') {
            writer.ir.start(label);
        }
    }
    Ok(writer.finish(name, &format!("{parameters},")))
}

/// llvm-stress only splits blocks and adds edges back, so a value dominates all text after it.
fn copy(writer: &mut Writer, instruction: &str) {
    if writer
        .dice
        .chance(if instruction == "ret void" { 100 } else { 8 })
    {
        writer.snippet();
    }
    let Some((name, definition)) = instruction.split_once(" = ") else {
        return writer.ir.line(instruction);
    };
    if definition.starts_with("alloca") {
        let slot = writer.ir.effect(format!("{definition}, addrspace(5)"));
        let cast = format!("addrspacecast ptr addrspace(5) {slot} to ptr");
        return writer.ir.define(name, cast);
    }
    writer.ir.define(name, definition);
    if is_i32(definition) {
        writer.numbers.push(name.into());
    }
}

fn is_i32(definition: &str) -> bool {
    let words: Vec<_> = definition.split([' ', ',']).collect();
    match words[..] {
        [.., "to", ty] => ty == "i32",
        ["extractelement", _, _, element, ..] => element == "i32>",
        [_, ty, ..] => ty == "i32",
        _ => false,
    }
}
