; Without a target machine, or with another one, the passes change nothing and say nothing.
; RUN: %opt -passes=atomopt-fold-lanes,atomopt -pass-remarks-missed=atomopt -S %s 2>&1 | FileCheck %s
; RUN: %opt -mtriple=r600 -passes=atomopt-fold-lanes,atomopt -pass-remarks-missed=atomopt -S %s 2>&1 \
; RUN:   | FileCheck %s

; CHECK-NOT:  remark
; CHECK:      @count(
; CHECK-NEXT:   atomicrmw add ptr addrspace(1) %total, i32 1
; CHECK-NEXT:   ret void
define amdgpu_kernel void @count(ptr addrspace(1) %total) {
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
  ret void
}
