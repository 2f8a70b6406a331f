; A wrapping counter only counts if its limit is the largest value.
; RUN: %expect -mcpu=gfx942

; FOR op        | plain
;     uinc_wrap | add
;     udec_wrap | sub
; CHECK-LABEL: @$op: Count.
; CHECK:       @llvm.ctpop
; CHECK:       atomicrmw $plain ptr
define amdgpu_cs i32 @$op(ptr addrspace(1) inreg %p) {
  %old = atomicrmw $op ptr addrspace(1) %p, i32 -1 monotonic
  ret i32 %old
}

; CHECK-LABEL: @limited_$op: Operation.
define amdgpu_cs i32 @limited_$op(ptr addrspace(1) inreg %p) {
  %old = atomicrmw $op ptr addrspace(1) %p, i32 99 monotonic
  ret i32 %old
}
; END

; CHECK-LABEL: @buffer: Count.
; CHECK:       @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %
define amdgpu_cs i32 @buffer(<4 x i32> inreg %b) {
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.inc.i32(i32 -1, <4 x i32> %b, i32 0, i32 0, i32 0)
  ret i32 %old
}
