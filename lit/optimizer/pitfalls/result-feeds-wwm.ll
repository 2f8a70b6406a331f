; The elected lane's atomic would run with every lane switched on.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: FeedsWholeWave.
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %g = getelementptr i32, ptr addrspace(1) %o, i32 %tid
  %c = icmp ult i32 %tid, 7
  br i1 %c, label %t, label %e
t:
  %s = call i32 @llvm.amdgcn.set.inactive.i32(i32 %tid, i32 1)
  %r = atomicrmw add ptr addrspace(1) %p, i32 %s syncscope("agent") monotonic
  %w = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %r)
  store i32 %w, ptr addrspace(1) %g
  br label %e
e:
  ret void
}
