; Dividing by a helper lane's result must not let the optimiser delete the guard.
; RUN: %expect -mcpu=gfx1030 --check-prefixes=REMARKS,CHECK
; RUN: opt -passes='default<O3>' -S %t.out | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; REMARKS:    @f: Count.
; CHECK:      [[LIVE:%.*]] = {{.*}}call i1 @llvm.amdgcn.live.mask()
; CHECK-NEXT: @llvm.amdgcn.ballot.i32(i1 [[LIVE]])
; CHECK:      @llvm.amdgcn.inverse.ballot
; CHECK-NEXT: br i1
; CHECK:      buffer.atomic.add
define amdgpu_ps float @f(ptr addrspace(8) inreg %b, i32 %x) {
  %r = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %b, i32 0, i32 0, i32 0)
  %d = urem i32 %x, %r
  %f = uitofp i32 %d to float
  %w = call float @llvm.amdgcn.wqm.f32(float %f)
  ret float %w
}
