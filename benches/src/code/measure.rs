//! Compiles a suite in each way, and runs it.

use std::path::Path;

use anyhow::{Context, Result};
use harness::Llvm;
use wavesim::{Outcome, Program};

use super::case::Case;

/// LLVM's three strategies, and then the plugin.
pub const BUILDS: [&str; 4] = ["None", "Iterative", "DPP", "atomopt"];

pub struct Figures {
    pub outcome: Outcome,
    /// Missing where the assembly gives a formula instead of a number.
    pub vgprs: Option<u64>,
    pub occupancy: Option<u64>,
}

/// One case under each of the `BUILDS`.
pub struct Row<'a> {
    pub case: &'a Case,
    pub builds: Vec<Figures>,
}

impl Row<'_> {
    pub fn name(&self) -> String {
        format!("{} {}", self.case.job.kernel, self.case.input)
    }

    fn slots(&self) -> [f64; 4] {
        std::array::from_fn(|build| self.builds[build].outcome.slots as f64)
    }

    pub fn over_default(&self) -> f64 {
        let [_, iterative, _, ours] = self.slots();
        iterative / ours
    }

    pub fn over_best(&self) -> f64 {
        let [none, iterative, dpp, ours] = self.slots();
        none.min(iterative).min(dpp) / ours
    }

    /// The builds whose results are wrong.
    pub fn wrong(&self) -> impl Iterator<Item = &'static str> {
        let reference = &self.builds[0].outcome.buffers;
        let builds = BUILDS.into_iter().zip(&self.builds);
        let wrong = builds.filter(|(_, run)| !self.case.accepts(reference, &run.outcome.buffers));
        wrong.map(|(name, _)| name)
    }
}

fn compile(suite: &str, cpu: &str, build: &str, output: &Path) -> Result<String> {
    let optimiser = match build {
        "atomopt" => vec![format!("-fpass-plugin={}", harness::plugin()?.display())],
        _ => vec![
            "-mllvm".into(),
            format!("-amdgpu-atomic-optimizer-strategy={build}"),
        ],
    };
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("kernels/{suite}.hip"));
    let flags =
        format!("-x hip --offload-arch={cpu} --offload-device-only -nogpuinc -nogpulib -O3 -S");
    let clang = Llvm::get()?
        .tool("clang")
        .args(flags.split(' '))
        .args(optimiser);
    clang.arg(source).arg("-o").arg(output).run()?;
    Ok(std::fs::read_to_string(output)?)
}

/// A figure from the comments that LLVM writes after a kernel.
fn comment(assembly: &str, kernel: &str, name: &str) -> Option<u64> {
    let (_, after) = assembly.split_once(&format!(".amdhsa_kernel {kernel}\n"))?;
    let (_, value) = after.split_once(&format!("; {name}: "))?;
    value.lines().next()?.parse().ok()
}

pub fn measure<'a>(
    suite: &str,
    cpu: &str,
    cases: &'a [Case],
    folder: &Path,
) -> Result<Vec<Row<'a>>> {
    let mut rows: Vec<_> = cases
        .iter()
        .map(|case| Row {
            case,
            builds: Vec::new(),
        })
        .collect();
    for build in BUILDS {
        let file = format!("{suite}.{cpu}.{build}.s");
        let assembly = compile(suite, cpu, build, &folder.join(&file))?;
        let program = Program::parse(&assembly).with_context(|| file.clone())?;
        for row in &mut rows {
            let job = &row.case.job;
            let outcome = program
                .run(job)
                .with_context(|| format!("{} in {file}", row.name()))?;
            let [vgprs, occupancy] =
                ["NumVgprs", "Occupancy"].map(|name| comment(&assembly, &job.kernel, name));
            row.builds.push(Figures {
                outcome,
                vgprs,
                occupancy,
            });
        }
    }
    Ok(rows)
}
