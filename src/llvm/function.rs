//! The function that a pass is visiting: its attributes, its subtarget, and its remarks.

// SAFETY, for the whole file: what `from_raw` was promised.

use std::ffi::{CStr, CString, c_void};
use std::iter::successors;
use std::marker::PhantomData;
use std::ptr::null_mut;

use llvm_sys::LLVMAttributeFunctionIndex as WHOLE_FUNCTION;
use llvm_sys::core::*;
use llvm_sys::prelude::LLVMValueRef;

use super::ffi::{self, Subject, Text};
use super::{Block, Opcode, Value};

/// Calling conventions, by what they mean for the lanes that enter a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    Kernel,
    ComputeShader,
    PixelShader,
    /// A vertex, geometry or tessellation stage.
    GeometryStage,
    /// Called by shaders.
    Graphics,
    /// Entered with every lane on, whichever were on in the caller.
    WholeWave,
    Callable,
}

/// A pointer as `base + index * scale + offset`, in bytes.
pub struct Indexing {
    pub base: Value,
    pub index: Option<(Value, i64)>,
    pub offset: i64,
}

pub struct Function<'ir> {
    pub(super) subject: Subject,
    machine: *const c_void,
    visit: PhantomData<&'ir ()>,
}

/// Zero if this LLVM has no such attribute.
pub(super) fn attribute_kind(name: &str) -> u32 {
    unsafe { LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()) }
}

impl Function<'_> {
    /// # Safety
    /// `function` has a body, `analyses` is its `FunctionAnalysisManager`, and `machine` its
    /// `TargetMachine`. They outlive the result, and nothing else uses them meanwhile.
    pub unsafe fn from_raw(
        function: LLVMValueRef,
        analyses: *mut c_void,
        machine: *const c_void,
    ) -> Self {
        Self {
            subject: Subject { function, analyses },
            machine,
            visit: PhantomData,
        }
    }

    pub(super) fn raw(&self) -> LLVMValueRef {
        self.subject.function
    }

    pub fn entry(&self) -> Block {
        Block(unsafe { LLVMGetEntryBasicBlock(self.raw()) })
    }

    pub fn blocks(&self) -> impl Iterator<Item = Block> {
        let next = |block: &Block| Block::wrap(unsafe { LLVMGetNextBasicBlock(block.0) });
        successors(Some(self.entry()), next)
    }

    pub fn instructions(&self) -> impl Iterator<Item = Value> {
        self.blocks().flat_map(Block::instructions)
    }

    /// The arguments that lack `inreg`, and so have a value for each lane in a shader.
    pub fn lane_arguments(&self) -> impl Iterator<Item = Value> {
        let (raw, inreg) = (self.raw(), attribute_kind("inreg"));
        (0..unsafe { LLVMCountParams(raw) })
            .filter(move |index| {
                unsafe { LLVMGetEnumAttributeAtIndex(raw, index + 1, inreg) }.is_null()
            })
            .map(move |index| Value(unsafe { LLVMGetParam(raw, index) }))
    }

    pub fn convention(&self) -> Convention {
        match unsafe { LLVMGetFunctionCallConv(self.raw()) } {
            76 | 91 => Convention::Kernel,
            90 => Convention::ComputeShader,
            89 => Convention::PixelShader,
            87 | 88 | 93 | 95 | 96 => Convention::GeometryStage,
            100 => Convention::Graphics,
            124 => Convention::WholeWave,
            _ => Convention::Callable,
        }
    }

    /// The extents of `!reqd_work_group_size`, or none.
    pub fn required_workgroup(&self) -> Vec<u64> {
        Value(self.raw()).metadata_integers("reqd_work_group_size")
    }

    /// Whether code in the module may call the function.
    pub fn is_called(&self) -> bool {
        Value(self.raw()).users().any(|user| user.block().is_some())
    }

    /// Whether the body has debug records. Takes time linear in the function.
    pub fn describes_variables(&self) -> bool {
        unsafe { ffi::AtomoptHasDebugRecords(self.raw()) }
    }

    /// Whether the function's module declares a function called `name`.
    pub fn module_declares(&self, name: &CStr) -> bool {
        !unsafe { LLVMGetNamedFunction(LLVMGetGlobalParent(self.raw()), name.as_ptr()) }.is_null()
    }

    pub fn triple(&self) -> String {
        let triple = unsafe { CStr::from_ptr(LLVMGetTarget(LLVMGetGlobalParent(self.raw()))) };
        triple.to_string_lossy().into_owned()
    }

    /// Whether the function has one of LLVM's own attributes, such as `optnone`.
    pub fn has_attribute(&self, name: &str) -> bool {
        !unsafe { LLVMGetEnumAttributeAtIndex(self.raw(), WHOLE_FUNCTION, attribute_kind(name)) }
            .is_null()
    }

    pub fn set_attribute(&self, name: &str, present: bool) {
        let (raw, kind) = (self.raw(), attribute_kind(name));
        unsafe {
            if present {
                let attribute =
                    LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(raw)), kind, 0);
                LLVMAddAttributeAtIndex(raw, WHOLE_FUNCTION, attribute);
            } else {
                LLVMRemoveEnumAttributeAtIndex(raw, WHOLE_FUNCTION, kind);
            }
        }
    }

    /// Gives a new call the attribute that every call in a strictfp function needs.
    pub(super) fn mark_strict(&self, call: Value) {
        let kind = attribute_kind("strictfp");
        unsafe {
            let attribute = LLVMGetEnumAttributeAtIndex(self.raw(), WHOLE_FUNCTION, kind);
            LLVMAddCallSiteAttribute(call.expect(Opcode::Call), WHOLE_FUNCTION, attribute);
        }
    }

    pub fn string_attribute(&self, name: &CStr) -> Option<String> {
        unsafe {
            let (key, mut length) = (name.as_ptr(), name.count_bytes() as u32);
            let attribute = LLVMGetStringAttributeAtIndex(self.raw(), WHOLE_FUNCTION, key, length);
            if attribute.is_null() {
                return None;
            }
            let text = LLVMGetStringAttributeValue(attribute, &mut length);
            let bytes = if length == 0 {
                &[]
            } else {
                std::slice::from_raw_parts(text.cast(), length as usize)
            };
            Some(String::from_utf8_lossy(bytes).into_owned())
        }
    }

    pub fn add_string_attribute(&self, name: &CStr, value: &str) {
        let value = CString::new(value).expect("an attribute holds no NUL");
        unsafe { LLVMAddTargetDependentFunctionAttr(self.raw(), name.as_ptr(), value.as_ptr()) }
    }

    pub fn cpu(&self) -> &str {
        unsafe { ffi::AtomoptCpu(self.machine, self.raw()).get() }
    }

    /// Whether the function's subtarget has `feature`, given or implied.
    pub fn has_feature(&self, feature: &str) -> bool {
        unsafe { ffi::AtomoptHasFeature(self.machine, self.raw(), Text::of(feature)) }
    }

    /// Whether the back end lowers an atomicrmw to a compare-and-swap loop.
    pub fn becomes_cas_loop(&self, atomic: Value) -> bool {
        unsafe { ffi::AtomoptBecomesCasLoop(self.machine, atomic.expect(Opcode::AtomicRmw)) }
    }

    /// Takes apart a getelementptr that has at most one variable index.
    pub fn indexing(&self, pointer: Value) -> Option<Indexing> {
        let mut raw = ffi::Indexing {
            index: null_mut(),
            scale: 0,
            offset: 0,
        };
        unsafe { ffi::AtomoptIndexing(self.raw(), pointer.0, &mut raw) }.then(|| Indexing {
            base: pointer.operand(0),
            index: Value::wrap(raw.index).map(|index| (index, raw.scale)),
            offset: raw.offset,
        })
    }

    /// The bits of an integer of up to 64 that are not known, and those known to be set.
    pub fn unknown_and_set_bits(&self, value: Value) -> Option<(u64, u64)> {
        let bits = value.ty().int_bits().filter(|&bits| bits <= 64)?;
        let (mut zeros, mut ones) = (0, 0);
        unsafe { ffi::AtomoptKnownBits(self.raw(), value.0, &mut zeros, &mut ones) };
        Some((!(zeros | ones) & (u64::MAX >> (64 - bits)), ones))
    }

    /// Erases `doomed`, which only each other use, then whatever that or `suspects` leave dead.
    pub fn erase(&self, doomed: &[Value], suspects: &[Value]) {
        let set: std::collections::HashSet<Value> = doomed.iter().copied().collect();
        let unused = |value: &Value| value.users().all(|user| set.contains(&user));
        assert!(set.len() == doomed.len() && doomed.iter().all(unused));
        unsafe {
            ffi::AtomoptErase(
                doomed.as_ptr().cast(),
                doomed.len(),
                suspects.as_ptr().cast(),
                suspects.len(),
            );
        }
    }

    pub fn wants_remarks(&self) -> bool {
        unsafe { ffi::AtomoptWantsRemarks(self.raw()) }
    }

    pub fn remark(&self, about: Value, passed: bool, name: &str, message: &str) {
        unsafe {
            ffi::AtomoptEmitRemark(
                about.instruction(),
                passed,
                Text::of(name),
                Text::of(message),
            )
        }
    }
}
