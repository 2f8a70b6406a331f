//! The LLVM of this process: its version, and its own atomic pass.

use std::sync::Mutex;

use anyhow::{Result, ensure};
use llvm_sys::core::LLVMGetVersion;

use super::ffi::{self, Text};

/// The major version of LLVM that this library was built for.
pub const BUILT_FOR: u32 = match u32::from_str_radix(env!("ATOMOPT_LLVM_MAJOR"), 10) {
    Ok(major) => major,
    Err(_) => panic!("build.rs exports a number"),
};

/// Fails if the process has another LLVM. No C++ of ours may run before this has passed.
pub fn check_version() -> Result<()> {
    let (mut major, mut minor, mut patch) = (0, 0, 0);
    // SAFETY: this function is the same in every LLVM that has it.
    unsafe { LLVMGetVersion(&mut major, &mut minor, &mut patch) };
    ensure!(
        major == BUILT_FOR,
        "this library was built for LLVM {BUILT_FOR}, but is loaded into LLVM \
         {major}.{minor}.{patch}; build it with `make build LLVM={major}`"
    );
    Ok(())
}

/// Takes LLVM's own pass out of every back end that this process sets up from now on, unless the
/// command line chose a strategy for it.
pub fn disable_llvm_pass() {
    // ThinLTO runs its pipelines on many threads.
    static COMMAND_LINE: Mutex<()> = Mutex::new(());
    let _held = COMMAND_LINE.lock();
    let option = Text::of("amdgpu-atomic-optimizer-strategy");
    // SAFETY: the option is written at most once, under the lock.
    unsafe { ffi::AtomoptDefaultOption(option, Text::of("None")) };
}
