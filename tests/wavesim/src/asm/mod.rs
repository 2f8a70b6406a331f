//! An assembly file as lines of code, labels, data and kernel descriptors.

mod data;
mod operand;
mod statement;
mod symbol;
mod target;

use std::collections::HashMap;

use anyhow::{Context, Result};

pub use operand::{Operand, Place, parse_integer};
pub use statement::Statement;
pub use target::Target;

use crate::machine::layout;

/// One instruction. An empty `text` marks the end of a function.
pub struct Line {
    pub number: usize,
    pub text: String,
    /// Addresses are right only between `s_getpc` and the relocations that follow it, which is
    /// all that compiled code relies on: each line takes 4 bytes, and 4 more for a relocation.
    pub address: u64,
}

/// The `.amdhsa_*` directives of a kernel, by name without that prefix. A value that is still an
/// expression is `None`.
pub type Descriptor = HashMap<String, Option<u32>>;

#[derive(Default)]
pub struct Module {
    pub target: Target,
    pub code: Vec<Line>,
    /// The initial contents of the global variables, and then of the global offset table.
    pub data: Vec<u8>,
    pub kernels: HashMap<String, Descriptor>,
    symbols: HashMap<String, u64>,
    /// The address of each entry of the global offset table.
    offset_table: HashMap<String, u64>,
}

impl Module {
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = Reader {
            next_address: layout::CODE,
            ..Reader::default()
        };
        for (line, number) in text.lines().zip(1..) {
            reader
                .line(without_comment(line).trim(), number)
                .with_context(|| format!("line {number}: `{}`", line.trim()))?;
        }
        reader.push("", text.lines().count());
        let mut module = reader.module;
        module.target = reader.target.context("no .amdgcn_target directive")?;
        module.link(&reader.data)?;
        Ok(module)
    }

    /// The index in `code` of the instruction at an address.
    pub fn pc_at(&self, address: u64) -> Result<usize> {
        let found = self
            .code
            .binary_search_by_key(&address, |line| line.address);
        found
            .ok()
            .with_context(|| format!("no instruction at {address:#x}"))
    }

    /// The index in `code` of the instruction at a label.
    pub fn pc_of(&self, label: &str) -> Result<usize> {
        self.pc_at(self.symbol(label)?)
    }

    /// Names a line for an error message.
    pub fn describe(&self, pc: usize) -> String {
        match &self.code[pc] {
            Line { number, text, .. } if text.is_empty() => format!("line {number}"),
            Line { number, text, .. } => format!("line {number}: `{text}`"),
        }
    }
}

fn without_comment(line: &str) -> &str {
    let after_strings = if line.contains(".asci") {
        line.rfind('"').unwrap_or(0)
    } else {
        0
    };
    line[after_strings..]
        .find(';')
        .map_or(line, |at| &line[..after_strings + at])
}

#[derive(Default, PartialEq)]
enum Section {
    #[default]
    Code,
    Data,
    /// Notes, debug information and the like, which no instruction reads.
    Other,
}

#[derive(Default)]
struct Reader {
    module: Module,
    target: Option<Target>,
    data: data::Image,
    section: Section,
    in_metadata: bool,
    kernel: String,
    next_address: u64,
    /// Bytes of LDS that Mesa's linker would place. They go at the top, clear of the compiler's.
    linked_lds: usize,
}

impl Reader {
    fn line(&mut self, line: &str, number: usize) -> Result<()> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if word.contains("amdgpu_") && word.starts_with('.') && word.ends_with("_metadata") {
            self.in_metadata = !word.starts_with(".end");
        } else if self.in_metadata || line.is_empty() {
        } else if let Some(label) = word.strip_suffix(':') {
            self.label(label, number);
            return self.line(rest.trim(), number);
        } else if word.starts_with('.') {
            return self.directive(word, rest.trim());
        } else if self.section == Section::Code {
            self.push(line, number);
        }
        Ok(())
    }

    fn push(&mut self, text: &str, number: usize) {
        self.module.code.push(Line {
            number,
            text: text.into(),
            address: self.next_address,
        });
        self.next_address += if text.contains('@') { 8 } else { 4 };
    }

    fn label(&mut self, label: &str, number: usize) {
        let address = match self.section {
            Section::Code => self.next_address,
            Section::Data => self.data.next_address(),
            Section::Other => return,
        };
        self.module.symbols.insert(label.into(), address);
        if label.starts_with(".Lfunc_end") {
            self.push("", number);
        }
    }

    fn directive(&mut self, name: &str, rest: &str) -> Result<()> {
        match name {
            ".amdgcn_target" | ".amd_amdgpu_isa" => self.target = Some(Target::parse(rest)?),
            ".text" | ".data" | ".bss" => self.enter(name),
            ".section" => self.enter(rest.trim_start_matches('"')),
            ".amdhsa_kernel" => {
                self.kernel = rest.into();
                self.module.kernels.insert(rest.into(), Descriptor::new());
            }
            ".amdgpu_lds" => {
                let mut words = rest.split(',').map(str::trim);
                let (symbol, size) = words.next().zip(words.next()).context("no size")?;
                self.linked_lds += size.parse::<u32>()?.next_multiple_of(16) as usize;
                let address = layout::SHADER_LDS.checked_sub(self.linked_lds);
                let address = address.context("too much LDS")? as u64;
                self.module.symbols.insert(symbol.into(), address);
            }
            ".comm" | ".lcomm" => {
                let (symbol, address) = self.data.common(rest)?;
                self.module.symbols.insert(symbol.into(), address);
            }
            _ => {
                let kernel = self.module.kernels.get_mut(&self.kernel);
                if let Some((field, kernel)) = name.strip_prefix(".amdhsa_").zip(kernel) {
                    kernel.insert(field.into(), rest.parse().ok());
                } else if self.section == Section::Data {
                    self.data.directive(name, rest)?;
                }
            }
        }
        Ok(())
    }

    fn enter(&mut self, name: &str) {
        self.section = if name.starts_with(".text") {
            Section::Code
        } else if [".rodata", ".data", ".bss"]
            .iter()
            .any(|data| name.starts_with(data))
        {
            Section::Data
        } else {
            Section::Other
        };
    }
}
