//! What a host sees when the core fails in the middle of an edit.

use std::ffi::{CStr, c_void};

use anyhow::bail;
use inkwell::context::Context;
use inkwell::module::Module;
use inkwell::targets::{CodeModel, RelocMode, Target, TargetMachine, TargetTriple};
use inkwell::values::AsValueRef;
use llvm_sys::core::{
    LLVMContextSetDiagnosticHandler, LLVMDisposeMessage, LLVMGetBasicBlockTerminator,
    LLVMGetDiagInfoDescription, LLVMGetDiagInfoSeverity, LLVMGetFirstBasicBlock,
    LLVMInstructionEraseFromParent,
};
use llvm_sys::prelude::LLVMDiagnosticInfoRef;
use llvm_sys::target::{
    LLVMInitializeAMDGPUTarget, LLVMInitializeAMDGPUTargetInfo, LLVMInitializeAMDGPUTargetMC,
};

use super::*;

const TRIPLE: &str = "amdgcn-amd-amdhsa";

fn machine() -> TargetMachine {
    static INITIALIZE: std::sync::Once = std::sync::Once::new();
    // SAFETY: these have no conditions but to run alone.
    INITIALIZE.call_once(|| unsafe {
        LLVMInitializeAMDGPUTargetInfo();
        LLVMInitializeAMDGPUTarget();
        LLVMInitializeAMDGPUTargetMC();
    });
    let triple = TargetTriple::create(TRIPLE);
    let (level, relocation, model) = (Default::default(), RelocMode::PIC, CodeModel::Default);
    Target::from_triple(&triple)
        .unwrap()
        .create_target_machine(&triple, "gfx942", "", level, relocation, model)
        .unwrap()
}

/// A module with one function, `victim`, that just returns.
fn module(context: &Context) -> Module<'_> {
    let module = context.create_module("test");
    module.set_triple(&TargetTriple::create(TRIPLE));
    let function = module.add_function("victim", context.void_type().fn_type(&[], false), None);
    let builder = context.create_builder();
    builder.position_at_end(context.append_basic_block(function, ""));
    builder.build_return(None).unwrap();
    module
}

extern "C" fn record(diagnostic: LLVMDiagnosticInfoRef, log: *mut c_void) {
    // SAFETY: `diagnostics_of` installs this with a live vector.
    unsafe {
        let text = LLVMGetDiagInfoDescription(diagnostic);
        let severity = LLVMGetDiagInfoSeverity(diagnostic);
        let line = format!("{severity:?}: {}", CStr::from_ptr(text).to_string_lossy());
        (*log.cast::<Vec<String>>()).push(line);
        LLVMDisposeMessage(text);
    }
}

/// Runs a pass that takes the terminator from its function and then calls `fail`.
fn diagnostics_of(fail: fn() -> Result<Change>) -> Vec<String> {
    let (context, machine) = (Context::create(), machine());
    let module = module(&context);
    let victim = module.get_function("victim").unwrap().as_value_ref();
    let mut log = Vec::<String>::new();
    // SAFETY: everything here outlives the run.
    unsafe {
        LLVMContextSetDiagnosticHandler(context.raw(), Some(record), (&raw mut log).cast());
        let passes = Passes(ffi::AtomoptCreatePasses());
        let setting = Setting::new(machine.as_mut_ptr(), Invocation::ByName);
        setting.add_body(passes.0, PassName::Atomopt, "failing", move |_| {
            let entry = LLVMGetFirstBasicBlock(victim);
            LLVMInstructionEraseFromParent(LLVMGetBasicBlockTerminator(entry));
            fail()
        });
        passes.run(module.as_mut_ptr(), machine.as_mut_ptr());
    }
    module.verify().unwrap();
    assert!(module.to_string().contains("@victim() {\n  unreachable\n}"));
    log
}

#[test]
fn an_error_is_diagnosed_and_leaves_valid_ir() {
    assert_eq!(
        diagnostics_of(|| bail!("no such lane")),
        ["LLVMDSError: atomopt: internal error in function 'victim': no such lane"]
    );
}

#[test]
fn a_panic_is_diagnosed_and_leaves_valid_ir() {
    assert_eq!(
        diagnostics_of(|| panic!("lane {}", std::hint::black_box(64))),
        ["LLVMDSError: atomopt: internal error in function 'victim': lane 64"]
    );
    assert_eq!(
        diagnostics_of(|| panic!("no lanes")),
        ["LLVMDSError: atomopt: internal error in function 'victim': no lanes"]
    );
}
