; In a pixel shader all that moves values between lanes stands behind live.mask, and the result is frozen.
; RUN: %expect -mcpu=gfx1030 --implicit-check-not=ps.live

; FOR name      | outcome | atomic
;     global    | Scan    | atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
;     buffer    | Scan    | call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v, <4 x i32> %b, i32 0, i32 0, i32 0)
;     image     | Scan    | call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 %v, i32 0, <8 x i32> %image, i32 0, i32 0)
;     scattered | Grouped | call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 %v, i32 0, i32 0)
; CHECK-LABEL: @$name: $outcome.
; CHECK-NOT:   {{ballot|dpp}}
; CHECK:       [[LIVE:%.*]] = call i1 @llvm.amdgcn.live.mask()
; CHECK-NEXT:  br i1 [[LIVE]]
; CHECK:       @llvm.amdgcn.ballot
; CHECK:       [[RESULT:%[^ ]+]] = freeze i32 %{{[0-9]+[[:space:]]+}}ret i32 [[RESULT]]
define amdgpu_ps i32 @$name(ptr addrspace(1) inreg %p, <4 x i32> inreg %b, <8 x i32> inreg %image, i32 %v) {
  %old = $atomic
  ret i32 %old
}
; END

; Counting needs no branch of its own: it counts the live lanes, and elects the first of them.
; CHECK-LABEL: @counted: Count.
; CHECK:       [[LIVE:%.*]] = call i1 @llvm.amdgcn.live.mask()
; CHECK-NEXT:  [[MASK:%.*]] = call i32 @llvm.amdgcn.ballot.i32(i1 [[LIVE]])
; CHECK-NEXT:  @llvm.ctpop.i32(i32 [[MASK]])
; CHECK-NEXT:  [[NEGATED:%.*]] = sub i32 0, [[MASK]]
; CHECK-NEXT:  [[FIRST:%.*]] = and i32 [[MASK]], [[NEGATED]]
; CHECK-NEXT:  [[LEADS:%.*]] = call i1 @llvm.amdgcn.inverse.ballot.i32(i32 [[FIRST]])
; CHECK-NEXT:  br i1 [[LEADS]]
; CHECK-NOT:   {{br i1|readfirstlane}}
; CHECK:       [[RESULT:%[^ ]+]] = freeze i32 %{{[0-9]+[[:space:]]+}}ret i32 [[RESULT]]
define amdgpu_ps i32 @counted(<4 x i32> inreg %b) {
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 0, i32 0, i32 0)
  ret i32 %old
}
