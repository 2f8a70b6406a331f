//! Carries out plans. A rewrite never declines, and never names a generation.
//!
//! Rewrites leave the original instructions in place, because later plans refer to them. They note
//! what replaces each in an [`Edits`], which applies that once all are done.

mod accumulate;
mod cas;
mod combine;
mod frame;
mod indexing;
mod pack;
mod relay;
mod sink;
mod steps;

use std::collections::HashMap;

pub use accumulate::accumulate;
pub use cas::replace_cas_loop;
pub use frame::rewrite;
pub use indexing::fuse_indexing;

use crate::facts::Carry;
use crate::llvm::{Builder, Function, Value};
use crate::site;

#[derive(Default)]
pub struct Edits {
    /// Original instructions, with what stands for them if they are used.
    replaced: Vec<(Value, Option<Value>)>,
    /// The same, for instructions that stay if they have an effect.
    bypassed: Vec<(Value, Value)>,
    /// Values to erase if nothing uses them.
    built: Vec<Value>,
    /// Stack slots to turn into values.
    variables: Vec<Value>,
}

impl Edits {
    pub fn apply(mut self, function: &Function) {
        for (original, replacement) in self.bypassed {
            original.replace_uses(replacement);
            self.built.push(original);
        }
        for &(original, replacement) in &self.replaced {
            if let Some(replacement) = replacement {
                original.replace_uses(replacement);
            }
        }
        let originals: Vec<_> = self
            .replaced
            .into_iter()
            .map(|(original, _)| original)
            .collect();
        function.erase(&originals, &self.built);
        if !self.variables.is_empty() {
            function.refresh();
            function.promote(&self.variables);
        }
    }
}

/// Moves static allocas above all that may split the entry block, so that they stay static.
pub fn secure_allocas(function: &Function) {
    let mut rest = function
        .entry()
        .instructions()
        .skip_while(|value| site::operation(*value).is_none());
    let Some(first_atomic) = rest.next() else {
        return;
    };
    for alloca in rest
        .filter(|value| value.is_static_alloca())
        .collect::<Vec<_>>()
    {
        alloca.move_before(first_atomic);
    }
}

/// Values that were brought to another block, by their originals.
#[derive(Default)]
struct Carried(HashMap<Value, Value>);

impl Carried {
    fn get(&self, value: Value) -> Value {
        self.0.get(&value).copied().unwrap_or(value)
    }

    /// Takes `steps` at the builder's position, leaving [`Carry::Fetch`] to `fetch`.
    fn bring(&mut self, build: &Builder, steps: &[Carry], fetch: impl Fn(Value) -> Value) {
        for &step in steps {
            let (original, here) = match step {
                Carry::Fetch(value) => (value, fetch(value)),
                Carry::Recompute(value) => {
                    let copy = build.copy(value);
                    (0..)
                        .zip(value.operands())
                        .for_each(|(index, input)| copy.set_operand(index, self.get(input)));
                    (value, copy)
                }
            };
            self.0.insert(original, here);
        }
    }
}
