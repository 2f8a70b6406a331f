; %q is uniform inside the loop, but lanes leave on different trips, so addresses must be compared.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: Grouped.
; CHECK:       {{^}}e:
; CHECK:       @llvm.amdgcn.update.dpp
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %l
l:
  %i = phi i32 [0,%entry],[%n,%l]
  %q = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %n = add i32 %i, 1
  %c = icmp ult i32 %n, %tid
  br i1 %c, label %l, label %e
e:
  %r = atomicrmw add ptr addrspace(1) %q, i32 1 syncscope("agent") monotonic
  ret void
}
