; On gfx10 and gfx11 in wave64, ds.bpermute reads within each half of the wave, so that it is no
; readlane. Without a CPU it might be either.
; DEFINE: %{fold} = -passes=atomopt-fold-lanes
; RUN: %expect %{fold} -mcpu=gfx900 --check-prefix=FOLDED
; RUN: %expect %{fold} -mcpu=gfx1030 --check-prefix=FOLDED
; RUN: %expect %{fold} -mcpu=gfx1200 -mattr=+wavefrontsize64 --check-prefix=FOLDED
; RUN: %expect %{fold} -mcpu=gfx1030 -mattr=+wavefrontsize64 --check-prefix=KEPT
; RUN: %expect %{fold} -mcpu=gfx1100 -mattr=+wavefrontsize64 --check-prefix=KEPT
; RUN: %expect %{fold} --check-prefix=KEPT

target triple = "amdgcn-amd-amdhsa"

; FOLDED:       @llvm.amdgcn.readlane{{.*}}(i32 %t, i32 7)
; FOLDED:       @llvm.amdgcn.readlane{{.*}}(i32 %t, i32 %
; KEPT-COUNT-2: %r = call i32 @llvm.amdgcn.ds.bpermute
define amdgpu_kernel void @constant_lane(ptr addrspace(1) %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 28, i32 %t)
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %r, ptr addrspace(1) %o
  ret void
}

define amdgpu_kernel void @loaded_lane(ptr addrspace(1) %out, ptr addrspace(4) %lane) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %n = load i32, ptr addrspace(4) %lane
  %byte = shl i32 %n, 2
  %r = call i32 @llvm.amdgcn.ds.bpermute(i32 %byte, i32 %t)
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %r, ptr addrspace(1) %o
  ret void
}
