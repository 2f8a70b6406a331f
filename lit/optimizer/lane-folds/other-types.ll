; The folds do not depend on how an intrinsic's name is mangled.
; REQUIRES: llvm-ge-19
; RUN: %expect -mcpu=gfx942 -passes=atomopt-fold-lanes

; FOR type             | suffix
;     i64              | i64
;     half             | f16
;     double           | f64
;     <2 x i32>        | v2i32
;     ptr addrspace(1) | p1
; CHECK-LABEL: @$suffix: none.
; CHECK-NOT:   call
; CHECK:       ret $type %u
define amdgpu_cs $type @$suffix($type inreg %u) {
  %first = call $type @llvm.amdgcn.readfirstlane.$suffix($type %u)
  %fifth = call $type @llvm.amdgcn.readlane.$suffix($type %first, i32 5)
  ret $type %fifth
}
; END
