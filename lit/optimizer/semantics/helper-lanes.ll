; In a pixel shader all cross-lane work stands behind live.mask, and the result is frozen.
; RUN: %expect -mcpu=gfx1030 --implicit-check-not=ps.live

; FOR name      | outcome | atomic
;     global    | Scan    | atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
;     buffer    | Count   | call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 0, i32 0, i32 0)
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
