//! The directives that lay out global variables.

use anyhow::{Context, Result, bail, ensure};

use super::parse_integer;
use crate::machine::layout;

/// Directives that put nothing in memory.
const ANNOTATIONS: &str = ".addrsig .addrsig_sym .end_amdhsa_kernel .file .globl \
    .hidden .ident .local .protected .set .size .type .weak .amdhsa_code_object_version";

#[derive(Default)]
pub struct Image {
    pub bytes: Vec<u8>,
    /// Words that hold the address of a symbol: offset, size and expression.
    pub fixups: Vec<(usize, usize, String)>,
}

impl Image {
    pub fn next_address(&self) -> u64 {
        layout::DATA + self.bytes.len() as u64
    }

    /// Lays out the operands of `.comm`, and returns the symbol and its address.
    pub fn common<'a>(&mut self, operands: &'a str) -> Result<(&'a str, u64)> {
        let (symbol, size) = operands.split_once(',').context("no size")?;
        self.directive(".p2align", "8")?;
        let address = self.next_address();
        self.directive(".zero", size.split(',').next().unwrap_or(size))?;
        Ok((symbol, address))
    }

    pub fn directive(&mut self, name: &str, operands: &str) -> Result<()> {
        let number = |index| {
            operands
                .split(',')
                .nth(index)
                .and_then(|n| parse_integer(n.trim()))
        };
        let count = |limit| -> Result<usize> {
            let count = number(0).filter(|n| (0..limit).contains(n));
            Ok(count.context("bad size")? as usize)
        };
        let length = self.bytes.len();
        match name {
            ".byte" => self.words(1, operands),
            ".short" => self.words(2, operands),
            ".long" => self.words(4, operands),
            ".quad" => self.words(8, operands),
            ".zero" | ".space" => {
                self.bytes
                    .resize(length + count(1 << 31)?, number(1).unwrap_or(0) as u8);
            }
            ".p2align" => self
                .bytes
                .resize(length.next_multiple_of(1 << count(24)?), 0),
            ".ascii" | ".asciz" => {
                self.string(operands)?;
                self.bytes.extend((name == ".asciz").then_some(0));
            }
            _ => ensure!(
                ANNOTATIONS.split(' ').any(|known| known == name),
                "unknown directive"
            ),
        }
        Ok(())
    }

    fn words(&mut self, size: usize, operands: &str) {
        for word in operands.split(',').map(str::trim) {
            let value = parse_integer(word).unwrap_or_else(|| {
                self.fixups.push((self.bytes.len(), size, word.into()));
                0
            });
            self.bytes.extend(&value.to_le_bytes()[..size]);
        }
    }

    fn string(&mut self, quoted: &str) -> Result<()> {
        let text = quoted
            .strip_prefix('"')
            .and_then(|text| text.strip_suffix('"'));
        let mut rest = text.context("bad string")?.bytes();
        while let Some(byte) = rest.next() {
            self.bytes.push(match (byte == b'\\').then(|| rest.next()) {
                None => byte,
                Some(Some(b'b')) => 8,
                Some(Some(b'f')) => 12,
                Some(Some(b'n')) => b'\n',
                Some(Some(b'r')) => b'\r',
                Some(Some(b't')) => b'\t',
                Some(Some(plain @ (b'"' | b'\\'))) => plain,
                Some(Some(first @ b'0'..=b'3')) => rest
                    .by_ref()
                    .take(2)
                    .fold(first & 7, |value, digit| value << 3 | digit & 7),
                _ => bail!("bad escape"),
            });
        }
        Ok(())
    }
}
