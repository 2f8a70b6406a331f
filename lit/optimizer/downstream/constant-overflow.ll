; A sum that always overflows folds to a branch on the mask of all lanes. If that is a constant, llc
; fails its verifier.
; REQUIRES: llvm-ge-21
; RUN: %opt -mcpu=gfx942 -passes=atomopt %s | %llc -mcpu=gfx942 | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK: v_readfirstlane
define float @f() {
  atomicrmw fadd ptr null, float 0x7FF8000000000000 syncscope("agent") monotonic, !noalias.addrspace !0
  %old = atomicrmw fmaximum ptr null, float 0.0 seq_cst
  ret float %old
}

!0 = !{i32 5, i32 6}
