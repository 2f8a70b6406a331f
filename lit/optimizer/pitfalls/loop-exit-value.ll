; %n is uniform inside the loop, but lanes leave on different trips, so counting them will not do.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: Reduction.
; CHECK:       {{^}}e:
; CHECK:       @llvm.amdgcn.update.dpp
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %l
l:
  %i = phi i32 [0,%entry],[%n,%l]
  %n = add i32 %i, 1
  %c = icmp ult i32 %n, %tid
  br i1 %c, label %l, label %e
e:
  %r = atomicrmw add ptr addrspace(1) %p, i32 %n syncscope("agent") monotonic
  ret void
}
