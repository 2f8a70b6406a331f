//! The library as a driver sees it. Nothing here reads the environment, ends the process or
//! changes global state.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_void};
use std::rc::Rc;

use anyhow::{Result, ensure};
use llvm_sys::core::{LLVMDisposeMessage, LLVMGetModuleContext};
use llvm_sys::error::LLVMCreateStringError;
pub use llvm_sys::error::LLVMErrorRef;
pub use llvm_sys::prelude::LLVMModuleRef;
use llvm_sys::target_machine::LLVMGetTargetMachineTriple;
pub use llvm_sys::target_machine::LLVMTargetMachineRef;

pub use super::ffi::RemarkHandler;
use super::ffi::{self, Text};
use super::passes::{self, Passes, Setting};
use super::{builder, guard, process};
use crate::options::Options;
use crate::pass::Invocation;

/// Runs one call of the C API, if the process has the right LLVM, and gives its outcome to C.
pub fn call(body: impl FnOnce() -> Result<()>) -> LLVMErrorRef {
    let Err(error) = process::check_version().and_then(|()| guard::catch_panic(body)) else {
        return std::ptr::null_mut();
    };
    let message = CString::new(format!("{error:#}").replace('\0', "\\0")).unwrap_or_default();
    // SAFETY: LLVM copies the string.
    unsafe { LLVMCreateStringError(message.as_ptr()) }
}

/// Runs both passes on `module`, and returns the first internal error.
///
/// # Safety
/// `module` and `machine` are null or live, and this thread alone uses them and their context.
pub unsafe fn run(
    module: LLVMModuleRef,
    machine: LLVMTargetMachineRef,
    options: Options,
    handler: Option<RemarkHandler>,
    user_data: *mut c_void,
) -> Result<()> {
    ensure!(!module.is_null(), "the module is null");
    ensure!(!machine.is_null(), "the target machine is null");
    let failure = Rc::new(RefCell::new(None));
    let first = Rc::clone(&failure);
    let setting = Setting {
        report: Rc::new(move |_, error| {
            first.borrow_mut().get_or_insert(error);
        }),
        ..Setting::new(machine, Invocation::ByName)
    };
    // SAFETY: the caller's promise.
    unsafe {
        ensure!(passes::holds_amdgcn(module), "the module is not for amdgcn");
        ensure!(
            emits_amdgcn(machine),
            "the target machine is not for amdgcn"
        );
        let context = LLVMGetModuleContext(module);
        if let Some(handler) = handler {
            let pass = super::NAME.to_string_lossy();
            ffi::AtomoptDivertRemarks(context, Text::of(&pass), handler, user_data);
        }
        Passes::standard(&setting, options).run(module, machine);
        if handler.is_some() {
            ffi::AtomoptRestoreRemarks(context);
        }
    }
    failure.take().map_or(Ok(()), Err)
}

/// Registers both passes, by name and in the default pipelines.
///
/// # Safety
/// `builder` is null or a live PassBuilder, whose target machine outlives its pipelines.
pub unsafe fn register(builder: *mut c_void, options: Options) -> Result<()> {
    ensure!(!builder.is_null(), "the pass builder is null");
    let builder = builder.cast();
    // SAFETY: the caller's promise.
    unsafe {
        let machine = ffi::AtomoptBuilderMachine(builder);
        ensure!(!machine.is_null(), "the pass builder has no target machine");
        // LLVM's pass takes only options that ours takes too, so a name that we decline for its
        // options fails to parse, and the driver gets LLVM's error.
        builder::register_names(builder, drop);
        let setting = Setting::new(machine, Invocation::Pipeline);
        builder::extend_default_pipelines(builder, setting, options, || ());
    }
    Ok(())
}

/// # Safety
/// `machine` is live.
unsafe fn emits_amdgcn(machine: LLVMTargetMachineRef) -> bool {
    // SAFETY: the caller's promise; the triple is a copy for us to free.
    unsafe {
        let triple = LLVMGetTargetMachineTriple(machine);
        let amdgcn = passes::is_amdgcn(CStr::from_ptr(triple));
        LLVMDisposeMessage(triple);
        amdgcn
    }
}
