; A loop counter is uniform inside its loop, but not after lanes have left on different trips.
; RUN: %expect -mcpu=gfx942 -passes=atomopt-fold-lanes

; CHECK-LABEL: @f: none.
; CHECK:       %next = add i32 %i, 1
; CHECK:       done:
; CHECK-NEXT:  call i32 @llvm.amdgcn.readfirstlane{{.*}}(i32 %i)
define amdgpu_cs i32 @f(i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %inside = call i32 @llvm.amdgcn.readfirstlane(i32 %i)
  %next = add i32 %inside, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %loop, label %done
done:
  %outside = call i32 @llvm.amdgcn.readfirstlane(i32 %i)
  ret i32 %outside
}
