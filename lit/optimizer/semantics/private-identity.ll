; A 64-bit scan in whole-wave mode makes its own zeros. The back end could otherwise take them from
; the high half of %wide, and then treat that register as its own in every lane.
; RUN: %expect -mcpu=gfx90a -passes='atomopt<strategy=dpp>'

; CHECK-LABEL: @f: Scan.
; CHECK-COUNT-4: @llvm.amdgcn.set.inactive
; CHECK-NOT:   @llvm.amdgcn.update.dpp.i32(i32 0,
; CHECK:       ret
define amdgpu_cs i64 @f(ptr addrspace(1) inreg %p, i32 %v) {
  %wide = zext i32 %v to i64
  %old = atomicrmw add ptr addrspace(1) %p, i64 %wide monotonic
  ret i64 %old
}
