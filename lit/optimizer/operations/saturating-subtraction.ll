; The amounts of usub_sat add up with saturation. usub_cond depends on memory at each step.
; REQUIRES: llvm-ge-20
; RUN: %expect -mcpu=gfx1200

; CHECK-LABEL: @saturating: Scan.
; CHECK:       @llvm.uadd.sat.i32
; CHECK:       atomicrmw usub_sat
; CHECK:       @llvm.usub.sat.i32
define amdgpu_cs i32 @saturating(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw usub_sat ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

; CHECK-LABEL: @conditional: Operation.
define amdgpu_cs i32 @conditional(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw usub_cond ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}
