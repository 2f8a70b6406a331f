//! The linker's work: symbols, relocations and the global offset table.

use anyhow::{Context, Result, bail};

use super::{Module, data::Image, parse_integer};
use crate::machine::layout;

impl Module {
    pub(super) fn symbol(&self, name: &str) -> Result<u64> {
        match name {
            "SCRATCH_RSRC_DWORD0" => Ok(layout::SCRATCH_DESCRIPTOR[0].into()),
            "SCRATCH_RSRC_DWORD1" => Ok(layout::SCRATCH_DESCRIPTOR[1].into()),
            _ => self
                .symbols
                .get(name)
                .copied()
                .with_context(|| format!("no symbol `{name}`")),
        }
    }

    /// Fills in the addresses that the data holds, and appends the global offset table.
    pub(super) fn link(&mut self, image: &Image) -> Result<()> {
        self.data = image.bytes.clone();
        for (offset, size, expression) in &image.fixups {
            let value = self.evaluate(expression, 0)?;
            self.data[*offset..][..*size].copy_from_slice(&value.to_le_bytes()[..*size]);
        }
        self.data.resize(self.data.len().next_multiple_of(8), 0);
        for line in &self.code {
            let Some((before, _)) = line.text.split_once("@gotpcrel") else {
                continue;
            };
            let name = before.rsplit(' ').next().unwrap_or(before);
            if let Some(address) = self.symbols.get(name) {
                self.offset_table
                    .insert(name.into(), layout::DATA + self.data.len() as u64);
                self.data.extend(address.to_le_bytes());
            }
        }
        Ok(())
    }

    /// The value of a symbolic operand whose literal lies at the address `here`.
    pub(super) fn evaluate(&self, text: &str, here: u64) -> Result<u64> {
        // The two halves of a long branch's distance.
        if let Some((difference, half)) = text.strip_prefix('(').and_then(|t| t.split_once(')')) {
            let (to, from) = difference.split_once('-').context("bad expression")?;
            let distance = self.symbol(to)?.wrapping_sub(self.symbol(from)?);
            return match half {
                "&4294967295" => Ok(distance & 0xffff_ffff),
                ">>32" => Ok(distance >> 32),
                _ => bail!("bad expression `{text}`"),
            };
        }
        let (reference, addend) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let addend = if addend.is_empty() {
            0
        } else {
            parse_integer(addend).context("bad addend")?
        };
        let mut parts = reference.split('@');
        let name = parts.next().unwrap_or(reference);
        let address = self.symbol(name)?;
        let base = match parts.next() {
            None | Some("abs32") => address,
            Some("rel32") => address.wrapping_sub(here),
            Some("gotpcrel32") => self
                .offset_table
                .get(name)
                .context("no table entry")?
                .wrapping_sub(here),
            Some(other) => bail!("unknown relocation `{other}`"),
        };
        let value = base.wrapping_add_signed(addend);
        match parts.next() {
            None => Ok(value),
            Some("lo") => Ok(value & 0xffff_ffff),
            Some("hi") => Ok(value >> 32),
            Some(other) => bail!("unknown relocation `{other}`"),
        }
    }
}
