//! The command lines of each host, with LLVM's pass and with ours.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use harness::{Llvm, Tool};

use crate::options::Options;

/// A module, as text and as bitcode.
pub struct Module {
    text: PathBuf,
    bitcode: PathBuf,
    triple: String,
    cpu: String,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Llvm,
    Ours,
}

pub struct Hosts<'a> {
    llvm: &'static Llvm,
    plugin: String,
    options: &'a Options,
}

/// The text between quotes after `key`.
fn quoted<'a>(text: &'a str, key: &str) -> Option<&'a str> {
    text.split_once(key)?.1.split('"').nth(1)
}

impl<'a> Hosts<'a> {
    pub fn new(options: &'a Options) -> Result<Self> {
        Ok(Self {
            llvm: Llvm::get()?,
            plugin: harness::plugin()?.display().to_string(),
            options,
        })
    }

    /// The hosts that were asked for, or else all that can run.
    pub fn names(&self) -> Result<Vec<&'static str>> {
        let mut names = vec!["opt", "opt+llc", "llc", "clang", "lld", "api"];
        names.retain(|&name| match name {
            "llc" => self.llvm.major() >= 22,
            "api" => self.options.driver.is_some(),
            _ => true,
        });
        if let Some(wanted) = &self.options.hosts {
            for name in wanted {
                ensure!(
                    names.contains(&name.as_str()),
                    "no host `{name}` among {names:?}"
                );
            }
            names.retain(|name| wanted.iter().any(|wanted| wanted == name));
        }
        Ok(names)
    }

    /// Writes a module's bitcode. One that names a GPU, in an attribute or as in
    /// `name.gfx1030.ll`, is compiled for that GPU.
    pub fn prepare(&self, text: &Path, name: &str) -> Result<Module> {
        let source = std::fs::read_to_string(text)?;
        let triple =
            quoted(&source, "target triple").with_context(|| format!("{text:?} has no triple"))?;
        let in_name = text
            .file_stem()
            .and_then(|stem| Path::new(stem).extension()?.to_str());
        let cpu =
            quoted(&source, "\"target-cpu\"").or(in_name.filter(|word| word.starts_with("gfx")));
        let cpu = cpu.unwrap_or(&self.options.cpus[0]);
        let bitcode = self.options.folder.join(format!("{name}.bc"));
        self.llvm
            .tool("opt")
            .arg(text)
            .arg("-o")
            .arg(&bitcode)
            .run()?;
        Ok(Module {
            text: text.into(),
            bitcode,
            triple: triple.into(),
            cpu: cpu.into(),
        })
    }

    /// opt with no pass at all.
    pub fn bare_opt(&self, module: &Module) -> Tool {
        let opt = self
            .llvm
            .tool("opt")
            .arg(format!("-mcpu={}", module.cpu))
            .arg(&module.bitcode);
        opt.arg("-o").arg(self.options.folder.join("optimised.bc"))
    }

    pub fn opt(&self, module: &Module, pass: Pass) -> Tool {
        self.bare_opt(module).args(match pass {
            Pass::Llvm => vec!["-passes=amdgpu-atomic-optimizer"],
            Pass::Ours => vec!["-load-pass-plugin", &self.plugin, "-passes=atomopt"],
        })
    }

    /// The processes that take a module through a host.
    pub fn commands(&self, host: &str, module: &Module, pass: Pass) -> Result<Vec<Tool>> {
        let Module {
            text,
            bitcode,
            triple,
            cpu,
        } = module;
        let output = self.options.folder.join("output");
        let load = |flag: &str| (pass == Pass::Ours).then(|| format!("{flag}={}", self.plugin));
        let tool = |name: &str, flags: String, input: &Path| {
            self.llvm
                .tool(name)
                .args(flags.split(' '))
                .arg(input)
                .arg("-o")
                .arg(&output)
        };
        let llc = |input: &Path| tool("llc", format!("-mcpu={cpu} -filetype=obj"), input);
        Ok(match (host, pass) {
            ("opt+llc", Pass::Llvm) => vec![llc(bitcode)],
            ("opt+llc", Pass::Ours) => {
                vec![
                    self.opt(module, pass),
                    llc(&self.options.folder.join("optimised.bc")),
                ]
            }
            ("llc", _) => vec![llc(bitcode).args(load("-load-pass-plugin"))],
            ("clang", _) => {
                let flags = format!("--target={triple} -mcpu={cpu} -nogpulib -O3 -c");
                vec![tool("clang", flags, bitcode).args(load("-fpass-plugin"))]
            }
            ("lld", _) => {
                // Mesa's shaders have relocations that only its own loader resolves.
                let kind = if triple.contains("mesa") {
                    "--lto-emit-asm"
                } else {
                    "-shared"
                };
                let flags = format!("{kind} --threads=1 -plugin-opt=mcpu={cpu}");
                vec![tool("ld.lld", flags, bitcode).args(load("--load-pass-plugin"))]
            }
            ("api", _) => {
                let driver = Tool::new(self.options.driver.as_ref().context("no driver")?);
                let driver = driver.args((pass == Pass::Llvm).then_some("--llvm-pass"));
                vec![driver.arg(format!("--cpu={cpu}")).arg(text).arg(&output)]
            }
            _ => bail!("no host `{host}`"),
        })
    }
}
