; Every operation is combined at every width, and the atomic keeps that width.
; RUN: %expect -mcpu=gfx1100

; FOR space IN 1 3
; FOR type IN i8 i16 i64
; FOR op IN add sub and or xor min max umin umax
; CHECK-LABEL: @$op.$type.$space: Scan.
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       atomicrmw $op ptr addrspace($space) %{{[^ ]+}}, $type %{{.*}} !atomopt.combined
define amdgpu_cs $type @$op.$type.$space(ptr addrspace($space) inreg %p, $type %v) {
  %old = atomicrmw $op ptr addrspace($space) %p, $type %v syncscope("agent") monotonic
  ret $type %old
}
; END
; END
; END
