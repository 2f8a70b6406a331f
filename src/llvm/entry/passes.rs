//! The core's two passes as LLVM function passes.

use std::ffi::CStr;
use std::rc::Rc;

use anyhow::{Error, Result};
use llvm_sys::core::{LLVMGetGlobalParent, LLVMGetTarget};
use llvm_sys::prelude::{LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

use super::ffi::{self, Callback, PassName, Preserved, Text, Visit};
use super::guard;
use crate::llvm::Function;
use crate::options::Options;
use crate::pass::{self, Change, Invocation};

impl PassName {
    pub const ALL: [Self; 3] = [Self::Atomopt, Self::AmdgpuAtomicOptimizer, Self::FoldLanes];

    pub fn spelling(self) -> &'static str {
        match self {
            Self::Atomopt => "atomopt",
            Self::AmdgpuAtomicOptimizer => "amdgpu-atomic-optimizer",
            Self::FoldLanes => "atomopt-fold-lanes",
        }
    }
}

type Admit = dyn Fn(&Function<'_>) -> bool;

/// The circumstances that passes run in.
#[derive(Clone)]
pub struct Setting {
    /// Null if the host knows no target, and then the passes do nothing.
    pub machine: LLVMTargetMachineRef,
    pub invocation: Invocation,
    /// Called before each function of an amdgcn module; false skips it.
    pub admit: Rc<Admit>,
    /// Told of an internal error in a function.
    pub report: Rc<dyn Fn(LLVMValueRef, Error)>,
}

impl Setting {
    /// Admits every function, and reports errors through LLVM's diagnostics.
    pub fn new(machine: LLVMTargetMachineRef, invocation: Invocation) -> Self {
        Self {
            machine,
            invocation,
            admit: Rc::new(|_| true),
            report: Rc::new(|function, error| {
                let message = format!("atomopt: {error:#}");
                // SAFETY: `function` is the one that the pass is visiting.
                unsafe { ffi::AtomoptEmitError(function, Text::of(&message)) }
            }),
        }
    }

    /// Appends the pass called `name` to `passes`.
    ///
    /// # Safety
    /// `passes` is live, and `self.machine` is null or outlives it.
    pub unsafe fn add(&self, passes: *mut ffi::FunctionPasses, name: PassName, options: Options) {
        let (spelling, invocation) = (name.spelling(), self.invocation);
        // SAFETY: the caller's promise.
        unsafe {
            match name {
                PassName::FoldLanes => self.add_body(passes, name, spelling, move |function| {
                    pass::fold_lanes(function, invocation)
                }),
                PassName::Atomopt | PassName::AmdgpuAtomicOptimizer => {
                    let text = format!("{spelling}<{options}>");
                    self.add_body(passes, name, &text, move |function| {
                        pass::optimize_atomics(function, &options, invocation)
                    });
                }
            }
        }
    }

    /// # Safety
    /// As for [`Self::add`].
    unsafe fn add_body(
        &self,
        passes: *mut ffi::FunctionPasses,
        name: PassName,
        pipeline_text: &str,
        body: impl Fn(&Function<'_>) -> Result<Change> + 'static,
    ) {
        let setting = self.clone();
        let run = Callback::new(move |&Visit { function, analyses }: &Visit| {
            let machine = setting.machine;
            // SAFETY: the pass manager hands us a function with a body, and its analyses.
            let outcome = unsafe {
                if machine.is_null() || !holds_amdgcn(LLVMGetGlobalParent(function)) {
                    return Preserved::Everything;
                }
                guard::edit(function, || {
                    let function = Function::from_raw(function, analyses, machine.cast());
                    if (setting.admit)(&function) {
                        body(&function)
                    } else {
                        Ok(Change::None)
                    }
                })
            };
            match outcome {
                Ok(Change::None) => Preserved::Everything,
                Ok(Change::Instructions) => Preserved::ControlFlow,
                Ok(Change::ControlFlow) => Preserved::DominatorTree,
                Err(error) => {
                    (setting.report)(function, error);
                    Preserved::Nothing
                }
            }
        });
        // SAFETY: the caller's promise.
        unsafe { ffi::AtomoptAddPass(passes, name, Text::of(pipeline_text), run) };
    }
}

/// # Safety
/// `module` is live.
pub unsafe fn holds_amdgcn(module: LLVMModuleRef) -> bool {
    // SAFETY: the caller's promise; the triple is never null.
    is_amdgcn(unsafe { CStr::from_ptr(LLVMGetTarget(module)) })
}

pub fn is_amdgcn(triple: &CStr) -> bool {
    triple.to_bytes().starts_with(b"amdgcn")
}

/// A list of function passes that we own.
pub struct Passes(*mut ffi::FunctionPasses);

impl Passes {
    /// The lane folds, which may make an address uniform, and then the atomic pass.
    ///
    /// # Safety
    /// `setting.machine` is null or outlives the passes.
    pub unsafe fn standard(setting: &Setting, options: Options) -> Self {
        let passes = Self(ffi::AtomoptCreatePasses());
        for name in [PassName::FoldLanes, PassName::Atomopt] {
            // SAFETY: the caller's promise.
            unsafe { setting.add(passes.0, name, options) };
        }
        passes
    }

    /// # Safety
    /// `pipeline` is live.
    pub unsafe fn append_to(self, pipeline: *mut ffi::ModulePasses) {
        // SAFETY: the caller's promise.
        unsafe { ffi::AtomoptAppendPasses(pipeline, self.0) }
    }

    /// # Safety
    /// Both are live, and no other thread uses the machine or the module's context.
    pub unsafe fn run(self, module: LLVMModuleRef, machine: LLVMTargetMachineRef) {
        // SAFETY: the caller's promise.
        unsafe { ffi::AtomoptRunPasses(self.0, module, machine) }
    }
}

impl Drop for Passes {
    fn drop(&mut self) {
        // SAFETY: the list is ours, though C++ may have moved its contents away.
        unsafe { ffi::AtomoptDisposePasses(self.0) }
    }
}

#[cfg(test)]
mod tests;
