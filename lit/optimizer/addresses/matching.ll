; A key with few unknown bits is matched with a ballot for each, and no probe.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=update.dpp --implicit-check-not=sbfe

; CHECK-LABEL: @f: Matched.
; FOR bit IN 0 1 4
; CHECK:       @llvm.amdgcn.sbfe.i32(i32 %{{.*}}, i32 $bit, i32 1)
; CHECK:       @llvm.amdgcn.ballot
; END
; CHECK:       atomicrmw add
; CHECK-NOT:   atomicrmw
define amdgpu_cs i32 @f(ptr addrspace(1) inreg %p, i32 %id, i32 %key) {
  %bucket = and i32 %key, 19
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %bucket
  %old = atomicrmw add ptr addrspace(1) %cell, i32 1 monotonic
  ret i32 %old
}
