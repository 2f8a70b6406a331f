//! Finds the LLVM that the `llvmN` feature names, and compiles the C++ under `plugin/` against it.
//!
//! The crate learns the version from `ATOMOPT_LLVM_MAJOR`, and from `cfg(llvm_ge_N)`, which is set
//! for every supported N up to the one in use.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use anyhow::{Context, Result, bail, ensure};

const VERSIONS: [u32; 5] = [18, 19, 20, 21, 22];

fn main() -> Result<()> {
    let major = selected_version()?;
    println!("cargo::rustc-env=ATOMOPT_LLVM_MAJOR={major}");
    for version in VERSIONS {
        println!("cargo::rustc-check-cfg=cfg(llvm_ge_{version})");
        if version <= major {
            println!("cargo::rustc-cfg=llvm_ge_{version}");
        }
    }
    let llvm = LlvmConfig::find(major)?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    compile_shim(&llvm, &out)?;
    println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libatomopt.so");
    write_linker_scripts(&llvm, &out)
}

fn selected_version() -> Result<u32> {
    let selected: Vec<u32> = VERSIONS
        .into_iter()
        .filter(|version| env::var_os(format!("CARGO_FEATURE_LLVM{version}")).is_some())
        .collect();
    let [major] = selected[..] else {
        bail!("enable exactly one LLVM, as in `--no-default-features --features llvm19`");
    };
    Ok(major)
}

/// The `llvm-config` program of one installation.
struct LlvmConfig(PathBuf);

impl LlvmConfig {
    /// Looks where llvm-sys does, so that the bindings and the shim agree.
    fn find(major: u32) -> Result<Self> {
        let variable = format!("LLVM_SYS_{major}{}_PREFIX", u32::from(major > 18));
        println!("cargo::rerun-if-env-changed={variable}");
        let llvm = Self(match env::var_os(&variable) {
            Some(prefix) => Path::new(&prefix).join("bin/llvm-config"),
            None => format!("llvm-config-{major}").into(),
        });
        let version = llvm.ask(&["--version"]).with_context(|| {
            format!("no LLVM {major}: set {variable}, or let `make build LLVM={major}` install it")
        })?;
        ensure!(
            version.starts_with(&format!("{major}.")),
            "{} is LLVM {version}, but this build is for LLVM {major}",
            llvm.0.display()
        );
        Ok(llvm)
    }

    fn ask(&self, arguments: &[&str]) -> Result<String> {
        run(Command::new(&self.0).args(arguments))
    }
}

/// Runs `command`, and returns what it printed.
fn run(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let output = command
        .output()
        .with_context(|| format!("cannot run {program}"))?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{program} failed:\n{errors}");
    for line in errors.lines() {
        println!("cargo::warning={line}");
    }
    Ok(String::from_utf8(output.stdout)?.trim().to_owned())
}

fn compile_shim(llvm: &LlvmConfig, out: &Path) -> Result<()> {
    println!("cargo::rerun-if-changed=plugin");
    let mut build = cc::Build::new();
    build.cpp(true).debug(false).include("plugin");
    build.flag("-isystem").flag(llvm.ask(&["--includedir"])?);
    build.flags(llvm.ask(&["--cxxflags"])?.split_whitespace());
    // Code without RTTI links against an LLVM with or without it.
    build.flag("-fno-rtti");
    if llvm.ask(&["--assertion-mode"])? == "OFF" {
        build.define("NDEBUG", None);
    }
    let compiler = build.try_get_compiler()?;

    // LLVM's headers take seconds to compile, so objects are kept, under a name for their flags.
    let mut flags = DefaultHasher::new();
    (compiler.path(), compiler.args(), llvm.ask(&["--version"])?).hash(&mut flags);
    let folder = out.join(format!("{:x}", flags.finish()));
    let sources = sources_under(Path::new("plugin"))?;
    let object = |source: &PathBuf| folder.join(source).with_extension("o");

    let queue = Mutex::new(sources.iter());
    let next = || queue.lock().ok()?.next();
    let work = || -> Result<()> {
        while let Some(source) = next() {
            compile_if_stale(&compiler, source, &object(source))?;
        }
        Ok(())
    };
    let jobs: usize = env::var("NUM_JOBS")?.parse()?;
    thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .try_for_each(|worker| worker.join().expect("a compile job panicked"))
    })?;
    build.objects(sources.iter().map(object));
    Ok(build.try_compile("atomopt_shim")?)
}

fn sources_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            sources.extend(sources_under(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "cpp") {
            sources.push(path);
        }
    }
    sources.sort();
    Ok(sources)
}

fn compile_if_stale(compiler: &cc::Tool, source: &Path, object: &Path) -> Result<()> {
    let rule = object.with_extension("d");
    if is_newer_than_inputs(object, &rule).unwrap_or(false) {
        return Ok(());
    }
    fs::create_dir_all(object.parent().context("an object lies in a folder")?)?;
    let mut command = compiler.to_command();
    command.args(["-MMD", "-MT", "object", "-MF"]).arg(rule);
    run(command.arg("-c").arg(source).arg("-o").arg(object)).map(drop)
}

/// Compares `object` with the files in `rule`, the make rule that the compiler wrote for it.
fn is_newer_than_inputs(object: &Path, rule: &Path) -> Result<bool> {
    let built = fs::metadata(object)?.modified()?;
    for input in fs::read_to_string(rule)?.split_whitespace().skip(1) {
        if input != "\\" && fs::metadata(input)?.modified()? >= built {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The library must not bring a second LLVM into its host, while the unit tests have no host.
fn write_linker_scripts(llvm: &LlvmConfig, out: &Path) -> Result<()> {
    // llvm-plugin asks for `-lLLVM`; this empty script answers first.
    fs::write(out.join("libLLVM.so"), "/* The host provides LLVM. */\n")?;
    let libraries = llvm.ask(&["--libfiles"])? + " " + &llvm.ask(&["--system-libs"])?;
    let script = format!("GROUP({libraries})\n");
    fs::write(out.join("libllvm_for_tests.so"), script)?;
    // An LLVM outside the system's folders keeps its shared library and C++ runtime here.
    let folder = llvm.ask(&["--libdir"])?;
    println!("cargo::rustc-link-arg=-Wl,-rpath,{folder}");
    Ok(())
}
