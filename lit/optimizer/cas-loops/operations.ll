; A compare-and-swap loop that only updates its cell becomes that atomic, with the same scope and
; ordering, and is then combined like any other.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=cmpxchg

; FOR name     | op   | type  | update
;     add      | add  | i32   | add i32 %old, %v
;     commuted | add  | i32   | add i32 %v, %old
;     sub      | sub  | i32   | sub i32 %old, %v
;     or       | or   | i32   | or i32 %old, %v
;     smax     | max  | i32   | call i32 @llvm.smax.i32(i32 %old, i32 %v)
;     umin     | umin | i32   | call i32 @llvm.umin.i32(i32 %v, i32 %old)
;     fadd     | fadd | float | fadd float %old, %v
;     fsub     | fsub | float | fsub float %old, %v
;     fmuladd  | fadd | float | call float @llvm.fmuladd.f32(float %v, float %v, float %old)
;     fmin     | fmin | float | call float @llvm.minnum.f32(float %old, float %v)
;     fmax     | fmax | float | call float @llvm.maxnum.f32(float %v, float %old)
; CHECK-LABEL: @$name: CasLoop.
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       atomicrmw $op ptr addrspace(1) %{{[^ ]+}}, $type %{{[^ ]+}} syncscope("agent") acq_rel
; CHECK-NOT:   label %retry
define amdgpu_cs $type @$name(ptr addrspace(1) inreg %p, $type %v) {
entry:
  %first = load i32, ptr addrspace(1) %p
  br label %retry
retry:
  %seen = phi i32 [ %first, %entry ], [ %found, %retry ]
  %old = bitcast i32 %seen to $type
  %new = $update
  %bits = bitcast $type %new to i32
  %pair = cmpxchg ptr addrspace(1) %p, i32 %seen, i32 %bits syncscope("agent") acq_rel monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret $type %old
}
; END
