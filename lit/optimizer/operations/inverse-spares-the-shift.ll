; Where the operator has an inverse, a lane takes its own value out of the inclusive scan. Otherwise
; the scan is shifted by one lane (wave_shr:1 is 312).
; RUN: %expect -mcpu=gfx942

; FOR op   | shift
;     add  | CHECK-NOT
;     sub  | CHECK-NOT
;     xor  | CHECK-NOT
;     umax | CHECK
; CHECK-LABEL: @$op: Scan.
; $shift: @llvm.amdgcn.update.dpp.i32({{.*}}, i32 312,
; CHECK: ret i32
define amdgpu_cs i32 @$op(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw $op ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}
; END
