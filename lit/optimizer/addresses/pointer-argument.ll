; A callee's pointer is often uniform in fact, so it is compared with the first lane's, and the whole
; wave is then combined.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @f: Grouped.
; CHECK:       @llvm.amdgcn.readfirstlane
; CHECK:       br i1
; CHECK:       @llvm.amdgcn.update.dpp.i32({{.*}}, i32 323,
define void @f(ptr addrspace(1) %p, i32 %v) {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
