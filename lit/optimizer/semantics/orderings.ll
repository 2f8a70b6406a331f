; Lanes that skip an atomic must still synchronise: a fence before the election if it releases, and
; one after the join if it acquires.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=fence

; FOR ordering  | before    | after
;     monotonic | CHECK-NOT | CHECK-NOT
;     acquire   | CHECK-NOT | CHECK
;     release   | CHECK     | CHECK-NOT
;     acq_rel   | CHECK     | CHECK
;     seq_cst   | CHECK     | CHECK
; FOR name      | scope
;     system    |
;     agent     | syncscope("agent")
;     workgroup | syncscope("workgroup")
;     wavefront | syncscope("wavefront")
;     thread    | syncscope("singlethread")
;     one_as    | syncscope("agent-one-as")
; CHECK-LABEL: @$ordering.$name: Count.
; $before: fence syncscope("wavefront") release
; CHECK: @llvm.amdgcn.ballot
; CHECK: atomicrmw add ptr addrspace(1) %{{[^ ]+}}, i32 %{{[^ ]+}} $scope $ordering, align 4
; CHECK: = phi i32
; $after: fence syncscope("wavefront") acquire
; CHECK: ret i32
define amdgpu_cs i32 @$ordering.$name(ptr addrspace(1) inreg %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 $scope $ordering
  ret i32 %old
}
; END
; END
