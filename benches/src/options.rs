//! The command line.

use std::env;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

pub const USAGE: &str = "\
usage: bench [code] [time] [--OPTION=VALUE]...

Without `code` or `time`, both run. A LIST has commas. A filter keeps the names that contain any of its words.

  --cpus=LIST       the GPUs (gfx942,gfx1100); compile time uses the first
  --keep=FOLDER     keep the assembly and the generated modules there
  --update=FILE     also write each table between its markers in this Markdown file

Generated code:
  --kernels=LIST    a filter on kernels
  --suites=LIST     a filter on suites (common,variants)
  --seed=N          picks the inputs (1)
  --chart=FILE      write a chart, as SVG

Compile time:
  --hosts=LIST      which of opt, opt+llc, llc, clang, lld and api (all)
  --inputs=LIST     a filter on inputs, such as `shader` or `block-uniform`
  --sizes=LIST      atomics in a generated module (100,1000,10000)
  --largest=N       the most atomics that go through the back end (100)
  --real=FOLDER     also compile every .ll file under this folder, as one input
  --driver=FILE     the example driver, for the C API (ATOMOPT_DRIVER)
  --runs=N          take the fastest of this many runs (5),
  --budget=N        but start no more once those behind a figure add up to N seconds (2)
  --timeout=N       seconds of CPU time for one process (30)
";

/// Words, one of which a name must contain. No words let every name pass.
#[derive(Default)]
pub struct Filter(Vec<String>);

impl Filter {
    pub fn keeps(&self, name: &str) -> bool {
        self.0.is_empty() || self.0.iter().any(|word| name.contains(word))
    }
}

pub struct Options {
    pub code: bool,
    pub time: bool,
    pub cpus: Vec<String>,
    /// Where generated files go, and whether they stay.
    pub folder: PathBuf,
    pub keep: bool,
    pub update: Option<PathBuf>,
    pub kernels: Filter,
    pub suites: Filter,
    pub seed: u64,
    pub chart: Option<PathBuf>,
    pub hosts: Option<Vec<String>>,
    pub inputs: Filter,
    pub sizes: Vec<usize>,
    pub largest: usize,
    pub real: Option<PathBuf>,
    pub driver: Option<PathBuf>,
    pub runs: u32,
    pub budget: f64,
    pub timeout: u32,
}

fn one<T: FromStr>(text: &str) -> Result<T> {
    text.parse()
        .ok()
        .with_context(|| format!("bad value `{text}`"))
}

fn list<T: FromStr>(text: &str) -> Result<Vec<T>> {
    text.split(',').map(one).collect()
}

impl Options {
    pub fn parse(args: &[String]) -> Result<Self> {
        let mut options = Self {
            code: false,
            time: false,
            cpus: list("gfx942,gfx1100")?,
            folder: env::temp_dir().join(format!("atomopt-bench-{}", std::process::id())),
            keep: false,
            update: None,
            kernels: Filter::default(),
            suites: Filter::default(),
            seed: 1,
            chart: None,
            hosts: None,
            inputs: Filter::default(),
            sizes: vec![100, 1000, 10_000],
            largest: 100,
            real: None,
            driver: env::var_os("ATOMOPT_DRIVER").map(PathBuf::from),
            runs: 5,
            budget: 2.0,
            timeout: 30,
        };
        for arg in args {
            options
                .set(arg)
                .with_context(|| format!("`{arg}` (see --help)"))?;
        }
        ensure!(
            options.runs > 0 && options.timeout > 0,
            "--runs and --timeout start at 1"
        );
        if !options.code && !options.time {
            (options.code, options.time) = (true, true);
        }
        Ok(options)
    }

    fn set(&mut self, arg: &str) -> Result<()> {
        match arg.split_once('=') {
            None if arg == "code" => self.code = true,
            None if arg == "time" => self.time = true,
            Some(("--cpus", value)) => self.cpus = list(value)?,
            Some(("--keep", value)) => (self.folder, self.keep) = (value.into(), true),
            Some(("--update", value)) => self.update = Some(value.into()),
            Some(("--kernels", value)) => self.kernels = Filter(list(value)?),
            Some(("--suites", value)) => self.suites = Filter(list(value)?),
            Some(("--seed", value)) => self.seed = one(value)?,
            Some(("--chart", value)) => self.chart = Some(value.into()),
            Some(("--hosts", value)) => self.hosts = Some(list(value)?),
            Some(("--inputs", value)) => self.inputs = Filter(list(value)?),
            Some(("--sizes", value)) => self.sizes = list(value)?,
            Some(("--largest", value)) => self.largest = one(value)?,
            Some(("--real", value)) => self.real = Some(value.into()),
            Some(("--driver", value)) => self.driver = Some(value.into()),
            Some(("--runs", value)) => self.runs = one(value)?,
            Some(("--budget", value)) => self.budget = one(value)?,
            Some(("--timeout", value)) => self.timeout = one(value)?,
            _ => bail!("unknown option"),
        }
        Ok(())
    }
}
