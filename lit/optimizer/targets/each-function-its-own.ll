; The subtarget comes from each function's attributes.
; RUN: %expect

; FOR name   | outcome   | mask | attributes
;     gfx9   | Reduction | i64  | "target-cpu"="gfx900"
;     wave32 | Reduction | i32  | "target-cpu"="gfx1100"
;     wave64 | Reduction | i64  | "target-cpu"="gfx1100" "target-features"="+wavefrontsize64"
;     gfx6   | Iterative | i64  | "target-cpu"="tahiti"
; CHECK-LABEL: @$name: $outcome.
; CHECK:       @llvm.amdgcn.ballot.$mask
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 %v) $attributes {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
; END
