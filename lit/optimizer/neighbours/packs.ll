; Like atomics with unused results are reduced together, and issued as one instruction whose address
; depends on the lane. The fallback for a partial wave has them all.
; RUN: %expect -mcpu=gfx942
; RUN: %expect -mcpu=gfx1100
; RUN: %expect -mcpu=gfx1100 -mattr=+wavefrontsize64

; FOR op   | type
;     add  | i32
;     umin | i64
;     fadd | float
; CHECK-LABEL:   @$op: Packed x4.
; CHECK-COUNT-5: atomicrmw $op
; CHECK-NOT:     atomicrmw
define amdgpu_cs void @$op(ptr addrspace(1) inreg %p, $type %v0, $type %v1, $type %v2, $type %v3) {
; FOR n IN 0 1 2 3
  %p$n = getelementptr $type, ptr addrspace(1) %p, i32 $n
  atomicrmw $op ptr addrspace(1) %p$n, $type %v$n syncscope("agent") monotonic
; END
  ret void
}
; END

; CHECK-LABEL: @buffer: Packed x3.
define amdgpu_cs void @buffer(<4 x i32> inreg %b, i32 %v0, i32 %v4, i32 %v8) {
; FOR n IN 0 4 8
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v$n, <4 x i32> %b, i32 $n, i32 0, i32 0)
; END
  ret void
}
