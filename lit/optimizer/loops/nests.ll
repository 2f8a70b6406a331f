; An atomic leaves as many loops as its address allows.
; RUN: %expect -mcpu=gfx942

; FOR name  | index | before     | after
;     both  | 0     | %more_rows | ret void
;     inner | %row  | %more      | %more_rows
; CHECK-LABEL: @$name: Accumulated.
; CHECK-NOT:   atomicrmw
; CHECK:       br i1 $before,
; CHECK:       atomicrmw add
; CHECK:       $after
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 %v) {
entry:
  br label %rows
rows:
  %row = phi i32 [ 0, %entry ], [ %next_row, %latch ]
  br label %loop
loop:
  %i = phi i32 [ 0, %rows ], [ %next, %loop ]
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 $index
  atomicrmw add ptr addrspace(1) %cell, i32 %v monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %latch
latch:
  %next_row = add i32 %row, 1
  %more_rows = icmp ult i32 %next_row, 100
  br i1 %more_rows, label %rows, label %done
done:
  ret void
}
; END
