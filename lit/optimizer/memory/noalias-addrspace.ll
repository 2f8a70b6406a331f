; Metadata that excludes private memory spares the test for it.
; REQUIRES: llvm-ge-20
; RUN: %expect -mcpu=gfx942

; FOR name    | range | test
;     private | !0    | CHECK-NOT
;     lds     | !1    | CHECK
; CHECK-LABEL: @excludes_$name: Count.
; $test: @llvm.amdgcn.is.private
; CHECK: atomicrmw add ptr {{.*}} !noalias.addrspace
define amdgpu_cs void @excludes_$name(ptr inreg %p) {
  atomicrmw add ptr %p, i32 1 monotonic, !noalias.addrspace $range
  ret void
}
; END

!0 = !{i32 5, i32 6}
!1 = !{i32 3, i32 5}
