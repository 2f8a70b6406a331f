; A scan would need constrained intrinsics that the back end cannot select.
; LLVM 18 cannot compile even the input.
; RUN: %expect -mcpu=gfx942
; RUN: %if llvm-ge-19 %{ %llc -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=None -filetype=null %t.out %}

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: StrictFp.
define amdgpu_kernel void @f(ptr addrspace(3) %p, ptr addrspace(1) %o, float %u) strictfp {
  %tid = call i32 @llvm.amdgcn.workitem.id.x() strictfp
  %g = getelementptr float, ptr addrspace(1) %o, i32 %tid
  %v = load float, ptr addrspace(1) %g
  %r = atomicrmw fmax ptr addrspace(3) %p, float %v syncscope("agent") monotonic
  store float %r, ptr addrspace(1) %g
  ret void
}
