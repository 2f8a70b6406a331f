; A uniform value needs no scan: it is multiplied by the count, by its parity, or used as it is.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=update.dpp --implicit-check-not=set.inactive

; FOR op   | type  | product
;     add  | i32   | mul
;     sub  | i64   | mul
;     fadd | float | fmul
;     fsub | float | fmul
; CHECK-LABEL: @$op: Count.
; CHECK:       @llvm.ctpop
; CHECK:       = $product $type
; CHECK:       atomicrmw $op {{.*}} !atomopt.combined
define amdgpu_cs $type @$op(ptr addrspace(1) inreg %p, $type inreg %v) {
  %old = atomicrmw $op ptr addrspace(1) %p, $type %v monotonic
  ret $type %old
}
; END

; CHECK-LABEL: @xor: Count.
; CHECK:       @llvm.ctpop
; CHECK:       = and i32 %{{.*}}, 1
; CHECK:       atomicrmw xor {{.*}} !atomopt.combined
define amdgpu_cs void @xor(ptr addrspace(1) inreg %p, i32 inreg %v) {
  atomicrmw xor ptr addrspace(1) %p, i32 %v monotonic
  ret void
}

; FOR op IN and or min max umin umax
; CHECK-LABEL: @$op: Count.
; CHECK:       [[VALUE:%.*]] = freeze i32 %v
; CHECK-NOT:   @llvm.ctpop
; CHECK:       atomicrmw $op ptr addrspace(1) %{{[^ ]+}}, i32 [[VALUE]]
define amdgpu_cs void @$op(ptr addrspace(1) inreg %p, i32 inreg %v) {
  atomicrmw $op ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
; END
