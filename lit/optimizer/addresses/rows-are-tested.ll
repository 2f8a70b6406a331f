; That a row of the workgroup fills a segment is a guess, which the code tests before it acts.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @known_shape: Segments.
; CHECK:       [[KEY:%.*]] = freeze i32 %y
; CHECK:       icmp eq i32 %{{.*}}, [[KEY]]
; CHECK:       br i1
; CHECK:       atomicrmw add
; CHECK-LABEL: @unknown_shape: Grouped.
; CHECK:       [[KEY:%.*]] = freeze i32 %y
; CHECK:       icmp eq i32 %{{.*}}, [[KEY]]
; CHECK:       br i1
; CHECK:       atomicrmw add

; FOR name    | shape
;     known   | !reqd_work_group_size !{i32 16, i32 16, i32 1}
;     unknown |
define amdgpu_kernel void @${name}_shape(ptr addrspace(1) %p) $shape {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %y
  atomicrmw add ptr addrspace(1) %cell, i32 %x monotonic
  ret void
}
; END
