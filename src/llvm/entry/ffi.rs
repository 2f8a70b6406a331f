//! The Rust side of `plugin/entry/`, declaration for declaration.

use std::borrow::Cow;
use std::ffi::c_void;
use std::marker::PhantomData;

use llvm_sys::prelude::{LLVMContextRef, LLVMModuleRef, LLVMValueRef};
use llvm_sys::target_machine::LLVMTargetMachineRef;

/// A borrowed string.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Text<'a> {
    data: *const u8,
    size: usize,
    owner: PhantomData<&'a [u8]>,
}

impl<'a> Text<'a> {
    pub fn of(string: &'a str) -> Self {
        Self {
            data: string.as_ptr(),
            size: string.len(),
            owner: PhantomData,
        }
    }

    pub fn read(self) -> Cow<'a, str> {
        if self.size == 0 {
            // An empty `StringRef` may be null, which a slice may not.
            return Cow::Borrowed("");
        }
        // SAFETY: both sides make a `Text` only from a string that lives for `'a`.
        String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(self.data, self.size) })
    }
}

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
pub struct Element<'a> {
    pub name: Text<'a>,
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
        pipeline_text: Text<'_>,
        body: Callback<Visit, Preserved>,
    );
    pub fn AtomoptNamePass(names: *mut Instrumentation, name: PassName, spelling: Text<'_>);
    pub fn AtomoptAppendPasses(pipeline: *mut ModulePasses, passes: *mut FunctionPasses);

    // PassBuilder.cpp
    pub fn AtomoptBuilderMachine(builder: *mut PassBuilder) -> LLVMTargetMachineRef;
    pub fn AtomoptBuilderInstrumentation(builder: *mut PassBuilder) -> *mut Instrumentation;
    pub fn AtomoptParsePassNames(builder: *mut PassBuilder, parser: Callback<Element<'_>, bool>);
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
        pass: Text<'_>,
        handler: RemarkHandler,
        user_data: *mut c_void,
    );
    pub fn AtomoptRestoreRemarks(context: LLVMContextRef);

    // Host.cpp
    pub fn AtomoptDefaultOption(name: Text<'_>, value: Text<'_>);
    #[cfg(llvm_ge_22)]
    pub fn AtomoptMachineOptimizes(machine: LLVMTargetMachineRef) -> bool;
    pub fn AtomoptProcessor<'a>(function: LLVMValueRef, machine: LLVMTargetMachineRef) -> Text<'a>;
    pub fn AtomoptEmitError(function: LLVMValueRef, message: Text<'_>);
    pub fn AtomoptDiscardBody(function: LLVMValueRef);
}
