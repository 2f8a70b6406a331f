//! The Rust side of `plugin/entry/`, declaration for declaration.

use std::ffi::c_void;

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

pub use crate::llvm::ffi::Text;

/// A closure that is handed over to C++, which drops it.
#[repr(C)]
pub struct Callback<Arguments, Result> {
    closure: *mut c_void,
    call: unsafe extern "C" fn(*mut c_void, &Arguments) -> Result,
    drop: unsafe extern "C" fn(*mut c_void),
}

impl<A, R> Callback<A, R> {
    pub fn new<F: Fn(&A) -> R + 'static>(closure: F) -> Self {
        unsafe extern "C" fn call<A, R, F: Fn(&A) -> R>(closure: *mut c_void, arguments: &A) -> R {
            // SAFETY: `closure` is the box made below, and is not dropped yet.
            unsafe { (*closure.cast::<F>())(arguments) }
        }
        unsafe extern "C" fn release<F>(closure: *mut c_void) {
            // SAFETY: C++ calls this once, last.
            drop(unsafe { Box::from_raw(closure.cast::<F>()) });
        }
        Self {
            closure: Box::into_raw(Box::new(closure)).cast(),
            call: call::<A, R, F>,
            drop: release::<F>,
        }
    }
}

/// An `llvm::PassBuilder`.
pub enum PassBuilder {}
/// An `llvm::PassInstrumentationCallbacks`.
pub enum Instrumentation {}
/// An `llvm::FunctionPassManager`.
pub enum FunctionPasses {}
/// An `llvm::ModulePassManager`.
pub enum ModulePasses {}

/// One run of a pass on a function.
#[repr(C)]
pub struct Visit {
    pub function: LLVMValueRef,
    pub analyses: *mut c_void,
}

/// The analyses that are still valid after a visit.
#[repr(u8)]
#[derive(Debug, PartialEq, Eq)]
pub enum Preserved {
    Everything,
    ControlFlow,
    DominatorTree,
    Nothing,
}

/// The names that our passes go by, in the order of `ClassNames`.
#[repr(usize)]
#[derive(Clone, Copy)]
pub enum PassName {
    Atomopt,
    AmdgpuAtomicOptimizer,
    FoldLanes,
}

/// An element of a pipeline's text, and the list that it is being parsed into.
#[repr(C)]
pub struct Element {
    pub name: Text,
    pub passes: *mut FunctionPasses,
}

#[repr(u8)]
#[derive(Clone, Copy)]
pub enum ExtensionPoint {
    PipelineStart,
    OptimizerLast,
    FullLinkLast,
}

/// A default pipeline that has been built up to an extension point.
#[repr(C)]
pub struct Extension {
    pub pipeline: *mut ModulePasses,
    /// False at `-O0`.
    pub optimizing: bool,
    /// Whether LLVM says that link-time optimisation follows.
    pub pre_link: bool,
}

/// `atomopt_remark_handler`. Only C++ makes and reads the remark.
pub type RemarkHandler = unsafe extern "C" fn(remark: *const c_void, user_data: *mut c_void);

unsafe extern "C" {
    // Passes.cpp
    pub safe fn AtomoptCreatePasses() -> *mut FunctionPasses;
    pub fn AtomoptDisposePasses(passes: *mut FunctionPasses);
    pub fn AtomoptAddPass(
        passes: *mut FunctionPasses,
        name: PassName,
        pipeline_text: Text,
        body: Callback<Visit, Preserved>,
    );
    pub fn AtomoptNamePass(names: *mut Instrumentation, name: PassName, spelling: Text);
    pub fn AtomoptAppendPasses(pipeline: *mut ModulePasses, passes: *mut FunctionPasses);

    // PassBuilder.cpp
    pub fn AtomoptBuilderMachine(builder: *mut PassBuilder) -> LLVMTargetMachineRef;
    pub fn AtomoptBuilderInstrumentation(builder: *mut PassBuilder) -> *mut Instrumentation;
    pub fn AtomoptParsePassNames(builder: *mut PassBuilder, parser: Callback<Element, bool>);
    #[cfg(llvm_ge_19)]
    pub fn AtomoptExtendPipelines(
        builder: *mut PassBuilder,
        point: ExtensionPoint,
        extender: Callback<Extension, ()>,
    );
    pub fn AtomoptRunPasses(
        passes: *mut FunctionPasses,
        module: LLVMModuleRef,
        machine: LLVMTargetMachineRef,
    );

    // Remarks.cpp
    pub fn AtomoptDivertRemarks(
        context: LLVMContextRef,
        pass: Text,
        handler: RemarkHandler,
        user_data: *mut c_void,
    );
    pub fn AtomoptRestoreRemarks(context: LLVMContextRef);

    // Host.cpp
    pub fn AtomoptDefaultOption(name: Text, value: Text);
    #[cfg(llvm_ge_22)]
    pub fn AtomoptMachineOptimizes(machine: LLVMTargetMachineRef) -> bool;
    pub fn AtomoptEmitError(function: LLVMValueRef, message: Text);
    pub fn AtomoptDiscardBody(function: LLVMValueRef);
}
