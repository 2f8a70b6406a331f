; Only a function that gains cross-lane calls gains `convergent` and loses `nosync`. The new code
; needs no input that the function has given up.
; RUN: %expect -mcpu=gfx942 --implicit-check-not='{{@llvm.amdgcn.(workitem|workgroup|implicitarg|queue|dispatch)}}'

; CHECK-LABEL: @rewritten: Grouped.
; CHECK-NEXT:  Function Attrs: convergent nounwind{{$}}
define void @rewritten(ptr %p, i32 %v) nosync nounwind "amdgpu-no-workitem-id-x" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" {
  atomicrmw add ptr %p, i32 %v monotonic
  ret void
}

; CHECK-LABEL: @left: Operation.
; CHECK-NEXT:  Function Attrs: nosync nounwind{{$}}
define void @left(ptr %p, i32 %v) nosync nounwind {
  atomicrmw nand ptr %p, i32 %v monotonic
  ret void
}
