//! Stops errors and panics of the core at the edge of a pass.

use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, anyhow};
use llvm_sys::core::LLVMGetValueName2;
use llvm_sys::prelude::LLVMValueRef;

use super::ffi;

/// Runs `work`, and turns a panic into an error.
pub fn catch_panic<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let formatted = payload.downcast_ref::<String>().map(String::as_str);
        let message = formatted.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(anyhow!(
            "{}",
            message.unwrap_or("a panic without a message")
        ))
    })
}

/// Runs `edit` on `function`. If it fails, the error names the function, whose body is then just
/// `unreachable`: most hosts carry on after an error, and must not meet a half-made edit.
///
/// # Safety
/// `function` is a live function with a body.
pub unsafe fn edit<T>(function: LLVMValueRef, edit: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_panic(edit).map_err(|error| {
        let mut length = 0;
        // SAFETY: the caller's promise; a name is never null.
        let name = unsafe {
            ffi::AtomoptDiscardBody(function);
            let name = LLVMGetValueName2(function, &mut length);
            String::from_utf8_lossy(std::slice::from_raw_parts(name.cast(), length))
        };
        error.context(format!("internal error in function '{name}'"))
    })
}
