//! An LLVM pass plugin that combines the atomics of an AMD GPU wavefront.
//!
//! Hosts enter through `llvm::entry`, and drivers through `capi`. From there data flows one way:
//! `site` finds the atomics, `plan` chooses what to do with each, and `rewrite` does it, in terms
//! of the cross-lane operations of `wave`.

#![deny(unsafe_code)]

// Every build knows its bindings as `inkwell` and `llvm_sys`.
#[cfg(feature = "llvm18")]
extern crate inkwell_05 as inkwell;
#[cfg(feature = "llvm18")]
extern crate llvm_sys_180 as llvm_sys;
#[cfg(feature = "llvm19")]
extern crate llvm_sys_191 as llvm_sys;
#[cfg(feature = "llvm20")]
extern crate llvm_sys_201 as llvm_sys;
#[cfg(feature = "llvm21")]
extern crate llvm_sys_211 as llvm_sys;
#[cfg(feature = "llvm22")]
extern crate llvm_sys_221 as llvm_sys;

#[allow(unsafe_code)]
mod capi;
mod facts;
#[allow(unsafe_code)]
mod llvm;
mod operator;
mod options;
mod pass;
mod plan;
mod remark;
mod rewrite;
mod site;
mod target;
mod wave;
