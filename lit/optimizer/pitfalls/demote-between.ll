; The second atomic counts only the lanes that survive the demote, also once the optimiser has run.
; RUN: %expect -mcpu=gfx1030 --check-prefixes=REMARKS,CHECK
; RUN: opt -passes='default<O3>' -S %t.out | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; REMARKS: @f: Count x2.
; CHECK:   call i1 @llvm.amdgcn.live.mask()
; CHECK:   buffer.atomic.add
; CHECK:   @llvm.amdgcn.wqm.demote
; CHECK:   call i1 @llvm.amdgcn.live.mask()
; CHECK:   buffer.atomic.add
define amdgpu_ps <4 x float> @f(ptr addrspace(8) inreg %b, <8 x i32> inreg %t, <4 x i32> inreg %s, float %x) {
  %r0 = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %b, i32 0, i32 0, i32 0)
  %keep = fcmp ogt float %x, 0.0
  call void @llvm.amdgcn.wqm.demote(i1 %keep)
  %r1 = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %b, i32 4, i32 0, i32 0)
  %y = fmul float %x, %x
  %c = call <4 x float> @llvm.amdgcn.image.sample.1d.v4f32.f32(i32 15, float %y, <8 x i32> %t, <4 x i32> %s, i1 false, i32 0, i32 0)
  ret <4 x float> %c
}
