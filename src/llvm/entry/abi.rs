//! The plugin interface of LLVM 19 and later.

use std::ffi::{c_char, c_void};

use super::ffi::{self, Callback, Extension, ExtensionPoint};

/// `llvm::PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    register: unsafe extern "C" fn(*mut c_void),
    #[cfg(llvm_ge_22)]
    before_code_generation: unsafe extern "C" fn(
        llvm_sys::prelude::LLVMModuleRef,
        llvm_sys::target_machine::LLVMTargetMachineRef,
        std::ffi::c_int,
        *mut c_void,
    ) -> bool,
}

pub fn plugin_info(register: unsafe extern "C" fn(*mut c_void)) -> PluginInfo {
    PluginInfo {
        api_version: if cfg!(llvm_ge_22) { 2 } else { 1 },
        name: super::NAME.as_ptr(),
        version: super::VERSION.as_ptr(),
        register,
        #[cfg(llvm_ge_22)]
        before_code_generation: super::plugin::before_code_generation,
    }
}

/// Calls `extender` whenever a default pipeline has been built up to `point`.
///
/// # Safety
/// `builder` is live.
pub unsafe fn extend(
    builder: *mut ffi::PassBuilder,
    point: ExtensionPoint,
    extender: impl Fn(&Extension) + 'static,
) {
    // SAFETY: the caller's promise.
    unsafe { ffi::AtomoptExtendPipelines(builder, point, Callback::new(extender)) }
}
