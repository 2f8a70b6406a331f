//! Reads the plugin's remarks, which show that it ran and what it did.

use crate::scratch::Scratch;
use anyhow::{Result, ensure};
use harness::{Output, Tool};
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Remark {
    /// Whether the atomic was rewritten.
    pub passed: bool,
    /// The rewrite, or the reason for none.
    pub name: String,
}

/// The remarks of the pass `atomopt`, by function.
#[derive(Clone, Debug, Default)]
pub struct Remarks(BTreeMap<String, Vec<Remark>>);

impl Remarks {
    /// Runs opt on a module, and has it write its remarks to a file.
    pub fn collect(opt: &Tool, module: &str) -> Result<(Output, Remarks)> {
        let file = Scratch::new("remarks.yaml");
        let flag = format!("-pass-remarks-output={}", file.path().display());
        let output = opt.clone().arg(flag).pipe(module)?;
        let yaml = std::fs::read_to_string(file.path())?;
        Ok((output, Remarks::parse(&yaml)))
    }

    fn parse(yaml: &str) -> Remarks {
        let mut remarks = Remarks::default();
        for document in yaml.split("--- !") {
            let field = |key: &str| {
                let value = document.lines().find_map(|line| line.strip_prefix(key))?;
                Some(value.trim().trim_matches('\''))
            };
            let passed = document.starts_with("Passed");
            if (passed || document.starts_with("Missed"))
                && field("Pass:") == Some("atomopt")
                && let (Some(function), Some(name)) = (field("Function:"), field("Name:"))
            {
                let remark = Remark {
                    passed,
                    name: name.into(),
                };
                remarks.0.entry(function.into()).or_default().push(remark);
            }
        }
        remarks
    }

    /// The remarks on a function, and on those named `<function>.<anything>`.
    pub fn on<'a>(&'a self, function: &'a str) -> impl Iterator<Item = &'a Remark> {
        let belongs = move |name: &str| name.split('.').next() == Some(function);
        let functions = self.0.iter().filter(move |(name, _)| belongs(name));
        functions.flat_map(|(_, remarks)| remarks)
    }

    pub fn all(&self) -> impl Iterator<Item = &Remark> {
        self.0.values().flatten()
    }

    pub fn check_one_for_each_atomic(&self, module: &str) -> Result<()> {
        for definition in module.split("\ndefine ").skip(1) {
            let name = function_name(definition).unwrap_or_default();
            // LLVM does not show such a function to the pass.
            if definition.lines().take(1).any(|l| l.contains(" optnone")) {
                continue;
            }
            let body = definition.lines().take_while(|line| *line != "}");
            let atomics = body.filter(|line| is_atomic(line)).count();
            let remarks = self.0.get(name).map_or(&[][..], Vec::as_slice);
            ensure!(
                remarks.len() == atomics,
                "@{name} has {atomics} atomics, but these remarks from atomopt: {remarks:?}"
            );
        }
        Ok(())
    }
}

fn function_name(definition: &str) -> Option<&str> {
    definition.split_once('@')?.1.split('(').next()
}

fn is_atomic(line: &str) -> bool {
    [
        " atomicrmw ",
        " cmpxchg ",
        ".buffer.atomic.",
        ".image.atomic.",
    ]
    .iter()
    .any(|mark| line.contains(mark))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODULE: &str = "\ndefine void @k(ptr %p) {\n  atomicrmw add ptr %p, i32 1 monotonic\n}\n";

    fn remark(pass: &str) -> String {
        format!("--- !Passed\nPass:  {pass}\nName:  Scan\nFunction:  k\n...\n")
    }

    #[test]
    fn each_atomic_needs_exactly_one_remark_of_ours() {
        let check = |yaml: &str| Remarks::parse(yaml).check_one_for_each_atomic(MODULE);
        assert!(check(&remark("atomopt")).is_ok());
        assert!(check("").is_err());
        assert!(check(&remark("amdgpu-atomic-optimizer")).is_err());
        assert!(check(&remark("atomopt").repeat(2)).is_err());
    }
}
