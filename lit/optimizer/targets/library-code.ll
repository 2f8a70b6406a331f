; A default pipeline leaves a function without a CPU alone, because it may be linked for any.
; RUN: %expand | %opt -passes='default<O2>' -pass-remarks-output=%t.yaml -pass-remarks-filter=atomopt -S \
; RUN:   | FileCheck %s --implicit-check-not=ballot
; RUN: FileCheck %s --check-prefix=REMARK --implicit-check-not=Name: < %t.yaml

; CHECK:  atomicrmw add ptr addrspace(1) %p, i32 1
; REMARK: Name: NoCpu
define amdgpu_kernel void @library(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
