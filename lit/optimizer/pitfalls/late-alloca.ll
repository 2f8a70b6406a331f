; An alloca after an atomic stays in the entry block, and so stays static.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: Count.
; CHECK-NOT:   br
; CHECK:       %a = alloca
; CHECK:       atomicrmw add
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %g = getelementptr i32, ptr addrspace(1) %o, i32 %tid
  %r = atomicrmw add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
  %a = alloca [100 x i32], addrspace(5)
  %e = getelementptr i32, ptr addrspace(5) %a, i32 %r
  store volatile i32 1, ptr addrspace(5) %e
  ret void
}
