//! Writes the text of one function, reusing pure values that are already there.

use crate::program::Type;
use std::collections::BTreeSet;

/// The types and values of a call's arguments.
pub type Args<'a> = &'a [(&'a str, &'a str)];

pub struct Builder {
    text: String,
    names: usize,
    block: String,
    /// The pure instructions that dominate this point, and their values.
    available: Vec<(String, String)>,
    /// The attributes of every call.
    call_attributes: &'static str,
    pub declarations: BTreeSet<String>,
}

impl Builder {
    pub fn new(strictfp: bool) -> Builder {
        Builder {
            text: "entry:\n".into(),
            names: 0,
            block: "entry".into(),
            available: Vec::new(),
            call_attributes: if strictfp { " strictfp" } else { "" },
            declarations: BTreeSet::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// A fresh label.
    pub fn label(&mut self, hint: &str) -> String {
        self.names += 1;
        format!("{hint}{}", self.names)
    }

    /// A fresh name for a value that `define` gives later.
    pub fn name(&mut self, hint: &str) -> String {
        format!("%{}", self.label(hint))
    }

    /// Fills in a value of a phi that was not yet known when the phi was written.
    pub fn rename(&mut self, placeholder: &str, value: &str) {
        let (old, new) = (format!("[{placeholder},"), format!("[{value},"));
        self.text = self.text.replace(&old, &new);
    }

    pub fn block(&self) -> String {
        self.block.clone()
    }

    pub fn start(&mut self, label: &str) {
        self.text += &format!("{label}:\n");
        self.block = label.into();
    }

    pub fn jump(&mut self, label: &str) {
        self.line(format!("br label %{label}"));
    }

    pub fn branch(&mut self, condition: &str, then: &str, otherwise: &str) {
        self.line(format!(
            "br i1 {condition}, label %{then}, label %{otherwise}"
        ));
    }

    /// Ends the block with a jump to a new one, and returns the two labels.
    pub fn fall_into(&mut self, hint: &str) -> (String, String) {
        let (before, label) = (self.block(), self.label(hint));
        self.jump(&label);
        self.start(&label);
        (before, label)
    }

    /// An instruction with no value.
    pub fn line(&mut self, instruction: impl AsRef<str>) {
        self.text += &format!("  {}\n", instruction.as_ref());
    }

    pub fn define(&mut self, name: &str, instruction: impl AsRef<str>) {
        self.line(format!("{name} = {}", instruction.as_ref()));
    }

    /// An instruction that is executed each time it is asked for.
    pub fn effect(&mut self, instruction: impl AsRef<str>) -> String {
        let name = self.name("v");
        self.define(&name, instruction);
        name
    }

    /// An instruction whose value depends on its operands alone.
    pub fn pure(&mut self, instruction: String) -> String {
        if let Some((_, name)) = self.available.iter().find(|(text, _)| *text == instruction) {
            return name.clone();
        }
        let name = self.effect(&instruction);
        self.available.push((instruction, name.clone()));
        name
    }

    /// Whether `pure` would reuse an earlier instruction.
    pub fn has(&self, instruction: &str) -> bool {
        self.available.iter().any(|(text, _)| text == instruction)
    }

    /// Marks the start of code that does not dominate what follows it.
    pub fn open_scope(&self) -> usize {
        self.available.len()
    }

    pub fn close_scope(&mut self, scope: usize) {
        self.available.truncate(scope);
    }

    /// Declares `llvm.<name>`, and gives the text of a call to it.
    pub fn intrinsic(&mut self, result: &str, name: &str, args: Args) -> String {
        let types: Vec<_> = args.iter().map(|(ty, _)| *ty).collect();
        let declaration = format!("declare {result} @llvm.{name}({})", types.join(", "));
        self.declarations.insert(declaration);
        self.call(result, &format!("llvm.{name}"), args)
    }

    pub fn pure_intrinsic(&mut self, result: &str, name: &str, args: Args) -> String {
        let call = self.intrinsic(result, name, args);
        self.pure(call)
    }

    pub fn void_intrinsic(&mut self, name: &str, args: Args) {
        let call = self.intrinsic("void", name, args);
        self.line(call);
    }

    pub fn call(&self, result: &str, callee: &str, args: Args) -> String {
        let args: Vec<_> = args.iter().map(|(ty, v)| format!("{ty} {v}")).collect();
        let (args, attributes) = (args.join(", "), self.call_attributes);
        format!("call {result} @{callee}({args}){attributes}")
    }

    pub fn bitcast(&mut self, value: &str, from: &str, to: &str) -> String {
        if from == to {
            return value.into();
        }
        self.pure(format!("bitcast {from} {value} to {to}"))
    }

    /// Truncates or zero-extends an integer.
    pub fn resize(&mut self, value: &str, from: u32, to: u32) -> String {
        match from.cmp(&to) {
            std::cmp::Ordering::Less => self.pure(format!("zext i{from} {value} to i{to}")),
            std::cmp::Ordering::Equal => value.into(),
            std::cmp::Ordering::Greater => self.pure(format!("trunc i{from} {value} to i{to}")),
        }
    }
}

/// A type's name in IR, and in the name of an intrinsic.
fn spellings(ty: Type) -> (&'static str, &'static str) {
    match ty {
        Type::I8 => ("i8", "i8"),
        Type::I16 => ("i16", "i16"),
        Type::I32 => ("i32", "i32"),
        Type::I64 => ("i64", "i64"),
        Type::Half => ("half", "f16"),
        Type::BFloat => ("bfloat", "bf16"),
        Type::Float => ("float", "f32"),
        Type::Double => ("double", "f64"),
        Type::Half2 => ("<2 x half>", "v2f16"),
        Type::BFloat2 => ("<2 x bfloat>", "v2bf16"),
    }
}

pub fn type_name(ty: Type) -> &'static str {
    spellings(ty).0
}

pub fn mangled(ty: Type) -> &'static str {
    spellings(ty).1
}

pub fn constant(ty: Type, bits: u64) -> String {
    match ty {
        Type::Half => format!("0xH{bits:04X}"),
        Type::BFloat => format!("0xR{bits:04X}"),
        Type::Float => format!(
            "0x{:016X}",
            f64::from(f32::from_bits(bits as u32)).to_bits()
        ),
        Type::Double => format!("0x{bits:016X}"),
        Type::Half2 | Type::BFloat2 => {
            let name = type_name(ty.element());
            let [low, high] = [0, 1].map(|index| constant(ty.element(), ty.extract(bits, index)));
            format!("<{name} {low}, {name} {high}>")
        }
        _ => ty.signed(bits).to_string(),
    }
}
