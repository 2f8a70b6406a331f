; A function that switches every lane on is left alone.
; REQUIRES: llvm-ge-22
; RUN: %expect -mcpu=gfx1200

; CHECK-LABEL: @by_convention: WholeWaveFunction.
define amdgpu_gfx_whole_wave void @by_convention(i1 %active, ptr addrspace(1) inreg %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @by_intrinsic: WholeWaveFunction.
define amdgpu_cs_chain void @by_intrinsic(ptr addrspace(1) inreg %p) {
  %active = call i1 @llvm.amdgcn.init.whole.wave()
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
