; An atomic that changes nothing is left for the back end to make a load.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: OnlyReads.
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %g = getelementptr i32, ptr addrspace(1) %o, i32 %tid
  %r = atomicrmw or ptr addrspace(1) %p, i32 0 syncscope("agent") acquire
  store i32 %r, ptr addrspace(1) %g
  ret void
}
