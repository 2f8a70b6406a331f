; LLVM 22 takes the result of this intrinsic for as uniform as its operands. Neither pass may
; believe that.
; REQUIRES: llvm-22
; RUN: %expect -mcpu=gfx1200 -passes=atomopt-fold-lanes,atomopt

; CHECK-LABEL: @f: UniformResult x2.
; CHECK:       @llvm.amdgcn.readfirstlane
define amdgpu_cs i32 @f(<4 x i32> inreg %buffer, ptr addrspace(1) inreg %p) {
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.sub.clamp.u32.i32(i32 7, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  atomicrmw add ptr addrspace(1) %p, i32 %old monotonic
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %old)
  ret i32 %first
}
