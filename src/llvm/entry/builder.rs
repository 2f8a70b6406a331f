//! Teaches a PassBuilder the names of our passes, and their place in its default pipelines.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::{Context, Error, Result, ensure};
use llvm_sys::core::{LLVMGetGlobalParent, LLVMGetModuleFlag};

use super::abi;
use super::ffi::{self, Callback, Element, Extension, ExtensionPoint, PassName, Text};
use super::passes::{Passes, Setting};
use crate::llvm::Function;
use crate::options::Options;
use crate::pass::Invocation;

/// Makes our passes available by name. Options that are not valid go to `reject`.
///
/// # Safety
/// `builder` is live, and its target machine outlives the pipelines that it builds.
pub unsafe fn register_names(builder: *mut ffi::PassBuilder, reject: fn(Error)) {
    // SAFETY: the caller's promise; the parser is given a live list of passes.
    unsafe {
        let instrumentation = ffi::AtomoptBuilderInstrumentation(builder);
        if !instrumentation.is_null() {
            for name in PassName::ALL {
                ffi::AtomoptNamePass(instrumentation, name, Text::of(name.spelling()));
            }
        }
        let setting = Setting::new(ffi::AtomoptBuilderMachine(builder), Invocation::ByName);
        let parser = Callback::new(move |element: &Element| {
            let parsed = parse(element.name.get()).map_err(reject);
            let Ok(Some((name, options))) = parsed else {
                return false;
            };
            setting.add(element.passes, name, options);
            true
        });
        ffi::AtomoptParsePassNames(builder, parser);
    }
}

/// Reads `name` or `name<options>`; `None` if the pass is not one of ours.
fn parse(element: &str) -> Result<Option<(PassName, Options)>> {
    let (spelling, rest) = element.split_once('<').unwrap_or((element, ">"));
    let Some(name) = PassName::ALL.into_iter().find(|n| n.spelling() == spelling) else {
        return Ok(None);
    };
    let options = || {
        let text = rest.strip_suffix('>').context("missing '>'")?;
        let takes_options = !matches!(name, PassName::FoldLanes);
        ensure!(takes_options || text.is_empty(), "it takes no options");
        text.parse()
    };
    Ok(Some((name, options().context(element.to_owned())?)))
}

/// Ends every optimising default pipeline with our passes, except before link-time optimisation,
/// where inlining is still to come. `on_pipeline` hears of each pipeline, extended or not.
///
/// # Safety
/// `builder` is live, and `setting` holds its target machine, which outlives its pipelines.
pub unsafe fn extend_default_pipelines(
    builder: *mut ffi::PassBuilder,
    setting: Setting,
    options: Options,
    on_pipeline: fn(),
) {
    let append = move |extension: &Extension, setting: &Setting| {
        on_pipeline();
        if extension.optimizing && !extension.pre_link {
            // SAFETY: the caller's promise, and the builder's that the pipeline is live.
            unsafe { Passes::standard(setting, options).append_to(extension.pipeline) }
        }
    };
    // Before LLVM 20 the builder does not tell the phase. A pipeline that has passed the start
    // point is not ThinLTO's back end, and there a module with clang's mark is yet to be linked.
    let started = Rc::new(Cell::new(false));
    // SAFETY: the caller's promise.
    unsafe {
        if cfg!(not(llvm_ge_20)) {
            let started = Rc::clone(&started);
            abi::extend(builder, ExtensionPoint::PipelineStart, move |_| {
                started.set(true);
            });
        }
        let (usual, guessing) = (setting.clone(), skipping_lto_units(setting.clone()));
        abi::extend(builder, ExtensionPoint::OptimizerLast, move |extension| {
            append(extension, if started.take() { &guessing } else { &usual });
        });
        abi::extend(builder, ExtensionPoint::FullLinkLast, move |extension| {
            append(extension, &setting);
        });
    }
}

/// `setting`, less the modules that clang has marked as input to link-time optimisation.
fn skipping_lto_units(setting: Setting) -> Setting {
    const MARK: &str = "EnableSplitLTOUnit";
    let otherwise = Rc::clone(&setting.admit);
    let admit = Rc::new(move |function: &Function<'_>| {
        // SAFETY: `function` is the one that a pass is about to visit.
        let mark = unsafe {
            LLVMGetModuleFlag(
                LLVMGetGlobalParent(function.raw()),
                MARK.as_ptr().cast(),
                MARK.len(),
            )
        };
        mark.is_null() && otherwise(function)
    });
    Setting { admit, ..setting }
}
