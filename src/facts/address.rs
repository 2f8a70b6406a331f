//! Takes address operands apart, so that neighbours can be compared, and built for a lane each.

use super::Survey;
use crate::llvm::{Block, Opcode, Type, Value};
use crate::site::{Memory, Site};

/// An operand as `root + extend(index + addend) * scale + offset`. A missing part counts as zero;
/// an integer operand is just `index + addend`, and a descriptor just its `root`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Form {
    pub root: Option<Value>,
    pub index: Option<Value>,
    pub addend: i64,
    /// The type of `index + addend`.
    pub index_type: Option<Type>,
    pub signed: bool,
    pub scale: i64,
    pub offset: i64,
}

impl Form {
    fn opaque(value: Value) -> Self {
        Self {
            root: Some(value),
            index: None,
            addend: 0,
            index_type: None,
            signed: true,
            scale: 0,
            offset: 0,
        }
    }

    /// The values that the operand is computed from.
    pub fn inputs(&mut self) -> impl Iterator<Item = &mut Value> {
        self.root.iter_mut().chain(&mut self.index)
    }

    /// Makes forms of one operand differ only in their `root`, `index`, `addend` and `offset`, as
    /// far as that takes giving up and going back to the `originals`.
    pub fn align(forms: &mut [Self], originals: &[Value]) {
        let shape = |form: &Self| (form.index_type, form.signed, form.scale);
        let Some(common) = forms
            .iter()
            .find(|form| form.index_type.is_some())
            .map(shape)
        else {
            return;
        };
        let agree = forms
            .iter()
            .all(|form| form.index_type.is_none() || shape(form) == common);
        for (form, &original) in forms.iter_mut().zip(originals) {
            if agree {
                (form.index_type, form.signed, form.scale) = common;
            } else {
                *form = Self::opaque(original);
            }
        }
    }
}

impl Survey<'_> {
    /// One form for each address operand.
    pub(super) fn forms(&self, site: &Site) -> Vec<Form> {
        let block = site.instruction.parent();
        let form = |index| {
            let operand = site.instruction.operand(index);
            match site.memory {
                Memory::Flat | Memory::Global => self.pointer_form(operand, 64, block),
                Memory::Lds | Memory::FatPointer => self.pointer_form(operand, 32, block),
                _ if site.lane_address.contains(&index) => self.sum_form(operand, block),
                _ => Form::opaque(operand),
            }
        };
        site.address.clone().map(form).collect()
    }

    fn sum_form(&self, value: Value, block: Block) -> Form {
        let adds = self.sees_through(value, block)
            && (value.opcode() == Opcode::Add
                || (value.opcode() == Opcode::Or && value.flags().disjoint));
        let (index, addend) = match (
            value.signed(),
            adds.then(|| value.operand(1).signed()).flatten(),
        ) {
            (Some(constant), _) => (None, constant),
            (_, Some(addend)) => (Some(value.operand(0)), addend),
            _ => (Some(value), 0),
        };
        Form {
            root: None,
            index,
            addend,
            index_type: Some(value.ty()),
            ..Form::opaque(value)
        }
    }

    fn pointer_form(&self, pointer: Value, address_bits: u32, block: Block) -> Form {
        let mut form = Form::opaque(pointer);
        let visible = |root: &Value| root.is_constant() || self.sees_through(*root, block);
        while let Some(step) = form
            .root
            .filter(visible)
            .and_then(|root| self.function.indexing(root))
        {
            if let Some((index, scale)) = step.index {
                let bits = index.ty().int_bits().unwrap_or(u32::MAX);
                if form.index_type.is_some() || bits > address_bits {
                    break;
                }
                let extends = matches!(index.opcode(), Opcode::ZExt | Opcode::SExt)
                    && self.sees_through(index, block);
                let narrow = if extends { index.operand(0) } else { index };
                let signed = !extends || index.opcode() == Opcode::SExt;
                form = Form {
                    signed,
                    scale,
                    offset: form.offset,
                    ..self.sum_form(narrow, block)
                };
            }
            form.root = Some(step.base);
            form.offset = form.offset.wrapping_add(step.offset);
        }
        form
    }
}
