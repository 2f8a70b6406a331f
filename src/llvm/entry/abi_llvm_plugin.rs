//! The plugin interface of LLVM 18, through the llvm-plugin crate. It mirrors `abi.rs`.

use std::ffi::c_void;

pub use llvm_plugin::PassPluginLibraryInfo as PluginInfo;
use llvm_plugin::{ModulePassManager, OptimizationLevel, PassBuilder};

use super::ffi::{self, Extension, ExtensionPoint};

pub fn plugin_info(register: unsafe extern "C" fn(*mut c_void)) -> PluginInfo {
    PluginInfo {
        api_version: llvm_plugin::get_llvm_plugin_api_version__(),
        plugin_name: super::NAME.as_ptr().cast(),
        plugin_version: super::VERSION.as_ptr().cast(),
        plugin_registrar: register,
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
    let callback = move |pipeline: &mut ModulePassManager, level: OptimizationLevel| {
        extender(&Extension {
            pipeline: unwrapped(pipeline),
            optimizing: !matches!(level, OptimizationLevel::O0),
            pre_link: false,
        });
    };
    // SAFETY: the caller's promise.
    let mut builder = unsafe { PassBuilder::from_raw(builder.cast()) };
    match point {
        ExtensionPoint::PipelineStart => builder.add_pipeline_start_ep_callback(callback),
        ExtensionPoint::OptimizerLast => builder.add_optimizer_last_ep_callback(callback),
        ExtensionPoint::FullLinkLast => {
            builder.add_full_lto_last_ep_callback(callback);
        }
    }
}

/// The crate's own passes can neither be named nor preserve one analysis, so we add ours directly.
fn unwrapped(pipeline: &ModulePassManager) -> *mut ffi::ModulePasses {
    const { assert!(size_of::<ModulePassManager>() == size_of::<*mut c_void>()) };
    // SAFETY: the wrapper's only field is this pointer, which fills it.
    unsafe { std::mem::transmute_copy(pipeline) }
}
