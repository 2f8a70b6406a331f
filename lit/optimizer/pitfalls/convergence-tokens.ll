; New cross-lane calls would need bundles, so a function with convergence tokens is left alone.
; The machine verifier rejects this input by itself.
; RUN: %expect -mcpu=gfx942
; RUN: %if llvm-ge-19 %{ llc -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=None -filetype=null %t.out %}

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: ConvergenceTokens.
define amdgpu_kernel void @k(ptr addrspace(1) %p) convergent {
  %tok = call token @llvm.experimental.convergence.entry()
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %f = call i32 @llvm.amdgcn.readfirstlane(i32 %t) [ "convergencectrl"(token %tok) ]
  %r = atomicrmw add ptr addrspace(1) %p, i32 %f syncscope("agent") monotonic
  ret void
}
