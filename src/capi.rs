//! The C API. `plugin/atomopt.h` declares and documents it, with each function's conditions.

use std::ffi::{CStr, c_char, c_uint, c_void};

use anyhow::Result;

use crate::llvm::entry::driver::{
    self, LLVMErrorRef, LLVMModuleRef, LLVMTargetMachineRef, RemarkHandler,
};
use crate::llvm::entry::{VERSION, process};
use crate::options::Options;

#[unsafe(no_mangle)]
extern "C" fn atomopt_version() -> *const c_char {
    VERSION.as_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn atomopt_llvm_version() -> c_uint {
    process::BUILT_FOR
}

#[unsafe(no_mangle)]
unsafe extern "C" fn atomopt_run(
    module: LLVMModuleRef,
    machine: LLVMTargetMachineRef,
    options: *const c_char,
    handler: Option<RemarkHandler>,
    user_data: *mut c_void,
) -> LLVMErrorRef {
    // SAFETY: the header's conditions.
    driver::call(|| unsafe { driver::run(module, machine, parse(options)?, handler, user_data) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn atomopt_register(
    builder: *mut c_void,
    options: *const c_char,
) -> LLVMErrorRef {
    // SAFETY: the header's conditions.
    driver::call(|| unsafe { driver::register(builder, parse(options)?) })
}

#[unsafe(no_mangle)]
extern "C" fn atomopt_disable_llvm_pass() -> LLVMErrorRef {
    driver::call(|| {
        process::disable_llvm_pass();
        Ok(())
    })
}

/// # Safety
/// `options` is null or a C string.
unsafe fn parse(options: *const c_char) -> Result<Options> {
    if options.is_null() {
        return Ok(Options::default());
    }
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(options) }.to_string_lossy().parse()
}
