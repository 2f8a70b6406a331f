//! The ways in: from a host that loads the library as a plugin, or from a driver that links it.
//!
//! - `plugin` is what a host sees: the entry point, `ATOMOPT_OPTIONS`, and LLVM's pass going off.
//! - `driver` is what the C API does, and `process` what it and `plugin` know of the loaded LLVM.
//! - `builder` teaches a PassBuilder our names, and where we stand in its default pipelines.
//! - `passes` turns the core into LLVM function passes, each run inside a `guard`.
//! - `abi` is what differs between LLVM versions in how a plugin is loaded.

#[cfg_attr(not(llvm_ge_19), path = "abi_llvm_plugin.rs")]
mod abi;
mod builder;
pub mod driver;
mod ffi;
mod guard;
mod passes;
mod plugin;
pub mod process;

use std::ffi::CStr;

const NAME: &CStr = c"atomopt";

/// The version of this library.
pub const VERSION: &CStr =
    match CStr::from_bytes_with_nul(concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes()) {
        Ok(version) => version,
        Err(_) => panic!("a version holds no NUL"),
    };

// Unit tests have no host to provide LLVM. build.rs writes this linker script.
#[cfg(test)]
#[link(name = "llvm_for_tests")]
unsafe extern "C" {}
