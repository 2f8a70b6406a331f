; Lanes are grouped for every kind of memory. Atomics on the same key share one probe.
; RUN: %expect -mcpu=gfx1100

; FOR space IN 0 1 3 7
; CHECK-LABEL: @space$space: Grouped.
; CHECK:       @llvm.amdgcn.update.dpp
define amdgpu_cs i32 @space$space(ptr addrspace($space) inreg %p, i32 %id, i32 %key) {
  %cell = getelementptr i32, ptr addrspace($space) %p, i32 %key
  %old = atomicrmw add ptr addrspace($space) %cell, i32 1 monotonic
  ret i32 %old
}
; END

; CHECK-LABEL: @same_key: Grouped x2.
; CHECK:       freeze i32 %key
; CHECK-NOT:   freeze i32 %key
; CHECK:       atomicrmw add
; CHECK-NOT:   {{br |freeze i32 %key}}
; CHECK:       atomicrmw umax
; CHECK-NOT:   freeze i32 %key
define amdgpu_cs void @same_key(ptr addrspace(1) inreg noalias %p, ptr addrspace(1) inreg noalias %q, i32 %id, i32 %key, i32 %v) {
  %count = getelementptr i32, ptr addrspace(1) %p, i32 %key
  %peak = getelementptr i32, ptr addrspace(1) %q, i32 %key
  atomicrmw add ptr addrspace(1) %count, i32 1 monotonic
  atomicrmw umax ptr addrspace(1) %peak, i32 %v monotonic
  ret void
}
