//! What a run found: failures with their reproducers, and what was covered.

use crate::remarks::Remark;
use anyhow::Result;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub struct Failure {
    /// The stem of the reproducer's files.
    pub name: String,
    pub message: String,
    /// Whether the same input fails without the plugin, which points at LLVM or wavesim.
    pub without_plugin: bool,
    pub module: String,
    /// The commands that the module is piped through.
    pub commands: Vec<String>,
    pub job: Option<wavesim::Job>,
    /// The arguments of `fuzz` that repeat the failure.
    pub rerun: String,
}

impl Failure {
    /// Writes the module, headed by the message and the commands, and the job. Returns its path.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        std::fs::create_dir_all(folder)?;
        let name = &self.name;
        if let Some(job) = &self.job {
            let job = wavesim::Job {
                asm: format!("{name}.s").into(),
                ..job.clone()
            };
            let json = serde_json::to_string(&job)?;
            std::fs::write(folder.join(format!("{name}.json")), json)?;
        }
        let path = folder.join(format!("{name}.ll"));
        std::fs::write(&path, self.to_string())?;
        Ok(path)
    }

    pub fn headline(&self) -> String {
        let blame = match self.without_plugin {
            true => "fails without the plugin too",
            false => "fails",
        };
        let lines: Vec<_> = self.message.lines().take(2).collect();
        format!("{} {blame}: {}", self.name, lines.join("; "))
    }
}

/// The failure as a `.ll` file.
impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = &self.name;
        for line in self.message.lines() {
            writeln!(f, "; {line}")?;
        }
        write!(f, ";\n; cat {name}.ll | {}", self.commands.join(" | "))?;
        if self.job.is_some() {
            write!(f, " > {name}.s && wavesim {name}.json")?;
        }
        let fuzz = "cargo run --release -p differential --";
        write!(f, "\n; {fuzz} {}\n\n{}", self.rerun, self.module)
    }
}

#[derive(Debug, Default)]
pub struct Report {
    pub failures: Vec<Failure>,
    /// Figures by their label, such as "executions".
    pub counts: BTreeMap<&'static str, u64>,
    /// How many atomics got each remark.
    pub remarks: BTreeMap<Remark, u64>,
    /// For each shape, kind, type and so on, how many of its programs had an atomic rewritten.
    pub rewritten: BTreeMap<String, u64>,
}

impl Report {
    pub fn add(&mut self, label: &'static str, count: usize) {
        *self.counts.entry(label).or_default() += count as u64;
    }

    pub fn count(&self, label: &str) -> u64 {
        self.counts.get(label).copied().unwrap_or(0)
    }

    pub fn add_remarks<'a>(&mut self, remarks: impl Iterator<Item = &'a Remark>) {
        for remark in remarks {
            *self.remarks.entry(remark.clone()).or_default() += 1;
        }
    }

    pub fn merge(&mut self, other: Report) {
        fn sum<K: Ord>(into: &mut BTreeMap<K, u64>, from: BTreeMap<K, u64>) {
            for (key, count) in from {
                *into.entry(key).or_default() += count;
            }
        }
        self.failures.extend(other.failures);
        sum(&mut self.counts, other.counts);
        sum(&mut self.remarks, other.remarks);
        sum(&mut self.rewritten, other.rewritten);
    }

    /// For a test: saves every failure, and panics with the first one in full.
    pub fn assert_no_failures(&self, folder: &Path) {
        let describe = |failure: &Failure| {
            let path = failure.save(folder).expect("the folder can be written");
            format!("{}\n  {}\n", failure.headline(), path.display())
        };
        let list: String = self.failures.iter().map(describe).collect();
        if let Some(first) = self.failures.first() {
            panic!("{first}\n{list}{} failures", self.failures.len());
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let remarks = |passed| {
            let chosen = self.remarks.iter().filter(move |(r, _)| r.passed == passed);
            list(chosen.map(|(remark, count)| format!("{} {count}", remark.name)))
        };
        let rewritten = self.rewritten.iter().map(|(k, n)| format!("{k} {n}"));
        let counts = self.counts.iter().map(|(k, n)| format!("{n} {k}"));
        for (title, items) in [
            ("Atomics rewritten", remarks(true)),
            ("Atomics left alone", remarks(false)),
            ("Programs with a rewrite", list(rewritten)),
        ] {
            if !items.is_empty() {
                writeln!(f, "{title}: {items}")?;
            }
        }
        write!(f, "{}, {} failures", list(counts), self.failures.len())
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
