; A sum starts from -0.0, also for fsub, and a minimum or maximum from a quiet NaN. The identity is
; checked by its highest word.
; RUN: %expect -mcpu=gfx942

; FOR space IN 1 3
; FOR op   | type   | combine      | identity
;     fadd | float  | = fadd       | -2147483648
;     fadd | double | = fadd       | -2147483648
;     fsub | float  | = fadd       | -2147483648
;     fsub | double | = fadd       | -2147483648
;     fmin | float  | @llvm.minnum | 2143289344
;     fmin | double | @llvm.minnum | 2146959360
;     fmax | float  | @llvm.maxnum | 2143289344
;     fmax | double | @llvm.maxnum | 2146959360
; CHECK-LABEL: @$op.$type.$space: Scan.
; CHECK:       @llvm.amdgcn.set.inactive.i32(i32 %{{.*}}, i32 $identity)
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       $combine
; CHECK:       atomicrmw $op ptr addrspace($space) %{{[^ ]+}}, $type %{{.*}} !atomopt.combined
define amdgpu_cs $type @$op.$type.$space(ptr addrspace($space) inreg %p, $type %v) {
  %old = atomicrmw $op ptr addrspace($space) %p, $type %v syncscope("agent") monotonic
  ret $type %old
}
; END
; END
