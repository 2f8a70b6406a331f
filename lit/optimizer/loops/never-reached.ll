; A lane that never reached the atomic, by its condition or for want of trips, performs none.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @conditional: Accumulated.
; CHECK-NOT:   atomicrmw
; CHECK:       done:
; CHECK:       [[ANY:%.*]] = icmp ne i32 %{{.*}}, 0
; CHECK-NEXT:  br i1 [[ANY]]
; CHECK:       atomicrmw add
define amdgpu_cs void @conditional(ptr addrspace(1) inreg %p, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %hit = icmp ugt i32 %i, %x
  br i1 %hit, label %then, label %latch
then:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @tested_at_the_top: Accumulated.
; CHECK-NOT:   atomicrmw
; CHECK:       done:
; CHECK:       [[ANY:%.*]] = icmp ne i32 %{{.*}}, 0
; CHECK-NEXT:  br i1 [[ANY]]
; CHECK:       atomicrmw add
define amdgpu_cs void @tested_at_the_top(ptr addrspace(1) inreg %p, i32 %trips) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp ult i32 %i, %trips
  br i1 %more, label %body, label %done
body:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %next = add i32 %i, 1
  br label %loop
done:
  ret void
}

; CHECK-LABEL: @skipped: Accumulated.
; CHECK:       br i1 %none, label %done, label %loop
; CHECK:       br i1 %more
; CHECK:       atomicrmw add
; CHECK:       {{^}}done:
; CHECK-NEXT:  ret void
define amdgpu_cs void @skipped(ptr addrspace(1) inreg %p, i32 inreg %trips) {
entry:
  %none = icmp eq i32 %trips, 0
  br i1 %none, label %done, label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}
