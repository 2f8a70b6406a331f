; A value or key that other lanes read is frozen, so that one lane's poison stays its own.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @value: Scan.
; CHECK:       = freeze i32 %v
; CHECK-NOT:   %v
define amdgpu_cs i32 @value(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

; CHECK-LABEL: @key: Grouped.
; CHECK:       [[KEY:%.*]] = freeze i32 %k
; CHECK:       @llvm.amdgcn.update.dpp.i32(i32 {{[^,]*}}, i32 [[KEY]],
define amdgpu_cs void @key(ptr addrspace(1) inreg %p, i32 %id, i32 %k) {
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %k
  atomicrmw add ptr addrspace(1) %cell, i32 1 monotonic
  ret void
}
