; The fences also enclose a grouping, with all its paths.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=fence

; CHECK-LABEL: @f: Grouped.
; CHECK-NOT:   br
; CHECK:       fence syncscope("wavefront") release
; CHECK:       atomicrmw add {{.*}} acq_rel
; CHECK:       fence syncscope("wavefront") acquire
; CHECK-NEXT:  ret i32
define amdgpu_cs i32 @f(i32 %id, ptr addrspace(1) %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 acq_rel
  ret i32 %old
}
