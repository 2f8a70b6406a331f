//! Emits exactly one remark for each atomic of the input, however many stages it goes through.

use std::collections::HashMap;

use crate::llvm::{Function, Value};
use crate::remark::{Reason, Rewrite};
use crate::site;

/// Where an atomic that we made comes from.
#[derive(Clone, Copy)]
enum Origin {
    /// Its remark is still to come, and must mention the loop.
    CasLoop,
    /// Atomics that have had their remarks.
    Reported,
}

pub struct Report<'f> {
    function: &'f Function<'f>,
    wanted: bool,
    origins: HashMap<Value, Origin>,
}

impl<'f> Report<'f> {
    pub fn new(function: &'f Function<'f>) -> Self {
        Self {
            function,
            wanted: function.wants_remarks(),
            origins: HashMap::new(),
        }
    }

    pub fn made_from_cas_loop(&mut self, atomic: Value) {
        self.origins.insert(atomic, Origin::CasLoop);
    }

    pub fn made_from_reported(&mut self, atomic: Value) {
        self.origins.insert(atomic, Origin::Reported);
    }

    pub fn rewritten(&mut self, atomic: Value, how: Rewrite) {
        self.emit(atomic, true, how.name(), how.message());
    }

    pub fn left(&mut self, atomic: Value, why: Reason) {
        self.emit(atomic, false, why.name(), why.message());
    }

    /// Keeps quiet about an atomic that is left alone, unless we made it.
    pub fn left_quietly(&mut self, atomic: Value, why: Reason) {
        if self.origins.contains_key(&atomic) {
            self.left(atomic, why);
        }
    }

    fn emit(&mut self, atomic: Value, passed: bool, name: &str, message: &str) {
        let origin = self.origins.remove(&atomic);
        if !self.wanted {
            return;
        }
        let operation = site::operation(atomic).unwrap_or("");
        let cas = Rewrite::CasLoop;
        let (passed, name, text) = match origin {
            Some(Origin::Reported) => return,
            Some(Origin::CasLoop) if passed => (
                true,
                cas.name(),
                format!("rewritten: {}; {message}", cas.message()),
            ),
            Some(Origin::CasLoop) => (
                true,
                cas.name(),
                format!(
                    "rewritten: {}, which stays as it is: {message}",
                    cas.message()
                ),
            ),
            None if passed => (true, name, format!("rewritten: {message}")),
            None => (false, name, format!("left alone: {message}")),
        };
        self.function
            .remark(atomic, passed, name, &format!("atomic {operation} {text}"));
    }
}
