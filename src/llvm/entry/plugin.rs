//! The library as a plugin of opt, clang, lld and llc.
//!
//! LLVM's own pass goes off only at the moment when ours takes on a function. Wherever ours stays
//! out (at `-O0`, before linking, without a processor), the host behaves as it would without us.

use std::cell::Cell;
use std::env::{self, VarError};
use std::ffi::c_void;
use std::io::{self, Write};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Error};
use llvm_sys::target_machine::LLVMTargetMachineRef;

use super::passes::Setting;
use super::{abi, builder, ffi, process};
use crate::llvm::Function;
use crate::options::Options;
use crate::pass::{Invocation, target_of};

/// Whether the host has built a default pipeline, which settled whether and where we run.
static HOST_HAS_PIPELINE: AtomicBool = AtomicBool::new(false);

#[unsafe(no_mangle)]
extern "C" fn llvmGetPassPluginInfo() -> abi::PluginInfo {
    // Another LLVM may expect another struct, so there is no safe way to return to it.
    process::check_version().unwrap_or_else(|error| stop(error));
    abi::plugin_info(register)
}

unsafe extern "C" fn register(builder: *mut c_void) {
    let builder = builder.cast();
    // SAFETY: the host passes a live PassBuilder, and keeps its target machine alive.
    unsafe {
        builder::register_names(builder, |error| stop(error));
        let setting = replacing_llvm_pass(ffi::AtomoptBuilderMachine(builder));
        builder::extend_default_pipelines(builder, setting, options_from_environment(), || {
            HOST_HAS_PIPELINE.store(true, Ordering::Relaxed);
        });
    }
}

/// This is the only hook that llc has. clang calls it too, after its pipeline.
#[cfg(llvm_ge_22)]
pub unsafe extern "C" fn before_code_generation(
    module: llvm_sys::prelude::LLVMModuleRef,
    machine: LLVMTargetMachineRef,
    _file_type: std::ffi::c_int,
    _output: *mut c_void,
) -> bool {
    // SAFETY: the host passes a live module and machine.
    unsafe {
        if !HOST_HAS_PIPELINE.load(Ordering::Relaxed) && ffi::AtomoptMachineOptimizes(machine) {
            let setting = replacing_llvm_pass(machine);
            super::passes::Passes::standard(&setting, options_from_environment())
                .run(module, machine);
        }
    }
    // We wrote no code: the host goes on to do that.
    false
}

fn replacing_llvm_pass(machine: LLVMTargetMachineRef) -> Setting {
    let replaced = Cell::new(false);
    let admit = Rc::new(move |function: &Function<'_>| {
        if !replaced.get() && target_of(function).known {
            process::disable_llvm_pass();
            replaced.set(true);
        }
        true
    });
    Setting {
        admit,
        ..Setting::new(machine, Invocation::Pipeline)
    }
}

fn options_from_environment() -> Options {
    const VARIABLE: &str = "ATOMOPT_OPTIONS";
    let options = match env::var(VARIABLE) {
        Err(VarError::NotPresent) => Ok(Options::default()),
        text => text.map_err(Error::from).and_then(|text| text.parse()),
    };
    options
        .context(VARIABLE)
        .unwrap_or_else(|error| stop(error))
}

/// Ends the host. Its hooks cannot return an error, and declining would let LLVM's pass run.
fn stop(error: Error) -> ! {
    // With standard error closed, the status is all that is left to give.
    let _ = writeln!(io::stderr(), "atomopt: error: {error:#}");
    std::process::exit(1)
}
