//! One instruction, split into its words. A decoder takes each modifier that it understands, and
//! any that is left over is an error.

use std::cell::Cell;

use anyhow::{Context, Result, bail, ensure};

use super::{Module, Operand, Place, parse_integer};

pub struct Statement<'a> {
    pub module: &'a Module,
    pub pc: usize,
    pub mnemonic: &'a str,
    pub operands: Vec<&'a str>,
    modifiers: Vec<&'a str>,
    /// One more than the highest vector register among the operands read so far.
    vgprs: Cell<usize>,
}

/// Splits at a separator, except inside brackets.
fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let at_top = move |c| {
        depth += i32::from(matches!(c, '(' | '[')) - i32::from(matches!(c, ')' | ']'));
        depth == 0 && c == separator
    };
    text.split(at_top)
        .map(str::trim)
        .filter(|word| !word.is_empty())
}

impl<'a> Statement<'a> {
    pub fn new(module: &'a Module, pc: usize, text: &'a str) -> Self {
        let (mnemonic, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (mut operands, mut modifiers) = (Vec::new(), Vec::new());
        for piece in split(rest, ',') {
            let mut words = split(piece, ' ');
            operands.extend(words.next());
            modifiers.extend(words);
        }
        Self {
            module,
            pc,
            mnemonic,
            operands,
            modifiers,
            vgprs: Cell::new(0),
        }
    }

    pub fn generation(&self) -> u32 {
        self.module.target.generation
    }

    pub fn operand(&self, index: usize) -> Result<Operand> {
        self.parse_operand(self.operands.get(index).context("too few operands")?)
    }

    /// All the operands, of which there must be `N`.
    pub fn exactly<const N: usize>(&self) -> Result<[Operand; N]> {
        self.all()?
            .try_into()
            .ok()
            .with_context(|| format!("expected {N} operands"))
    }

    pub fn all(&self) -> Result<Vec<Operand>> {
        self.operands
            .iter()
            .map(|text| self.parse_operand(text))
            .collect()
    }

    /// The single registers of an operand such as `v[2:4]` or `[v7, v1]`.
    pub fn registers(&self, index: usize) -> Result<Vec<Operand>> {
        let text = self.operands.get(index).context("too few operands")?;
        let list = text
            .strip_prefix('[')
            .and_then(|list| list.strip_suffix(']'))
            .unwrap_or(text);
        let mut registers = Vec::new();
        for range in split(list, ',') {
            let range = self.parse_operand(range)?;
            registers.extend((0..range.count).map(|index| range.part(index)));
        }
        Ok(registers)
    }

    fn parse_operand(&self, text: &str) -> Result<Operand> {
        let Some(operand) = Operand::parse(text) else {
            let value = self
                .module
                .evaluate(text, self.module.code[self.pc].address + 4);
            let value = value.with_context(|| format!("unknown operand `{text}`"))?;
            return Ok(Operand::new(Place::Integer(value as i64), 1));
        };
        if let Place::Vector(first) = operand.place {
            self.vgprs.set(self.vgprs.get().max(first + operand.count));
        }
        Ok(operand)
    }

    /// Treats every word as a modifier, for an instruction that has no operands.
    pub fn without_operands(&mut self) {
        self.modifiers.append(&mut self.operands);
    }

    /// Takes every modifier unread.
    pub fn dismiss(&mut self) {
        self.modifiers.clear();
    }

    /// Takes `name:value`, or a bare `name` with an empty value.
    pub fn take(&mut self, name: &str) -> Option<&'a str> {
        let parts = |word: &'a str| word.split_once(':').unwrap_or((word, ""));
        let index = self
            .modifiers
            .iter()
            .position(|word| parts(word).0 == name)?;
        Some(parts(self.modifiers.remove(index)).1)
    }

    pub fn flag(&mut self, name: &str) -> bool {
        self.take(name).is_some()
    }

    pub fn number(&mut self, name: &str) -> Result<Option<i64>> {
        let parse = |text| parse_integer(text).with_context(|| format!("bad modifier `{name}`"));
        self.take(name).map(parse).transpose()
    }

    /// Takes `name:[1,0,1]`.
    pub fn list(&mut self, name: &str) -> Result<Option<Vec<usize>>> {
        let parse = |text: &str| {
            let items = text.trim_matches(['[', ']']).split(',').map(str::parse);
            items
                .collect::<Result<_, _>>()
                .with_context(|| format!("bad modifier `{name}`"))
        };
        self.take(name).map(parse).transpose()
    }

    /// Takes a list of bits as a mask, with the first as bit 0.
    pub fn bits(&mut self, name: &str) -> Result<Option<usize>> {
        let Some(list) = self.list(name)? else {
            return Ok(None);
        };
        ensure!(
            list.len() <= 4 && list.iter().all(|&bit| bit < 2),
            "bad modifier `{name}`"
        );
        Ok(Some(list.iter().rfold(0, |mask, bit| mask << 1 | bit)))
    }

    /// Checks that every modifier was taken, and returns how many vector registers are needed.
    pub fn finish(self) -> Result<usize> {
        match self.modifiers.first() {
            Some(modifier) => bail!("unknown modifier `{modifier}`"),
            None => Ok(self.vgprs.get()),
        }
    }
}
