; These pass a NaN on, so their identities are infinities.
; REQUIRES: llvm-ge-21
; RUN: %expect -mcpu=gfx1200

; FOR op      | identity
;     minimum | 2139095040
;     maximum | -8388608
; CHECK-LABEL: @$op: Scan.
; CHECK:       @llvm.amdgcn.set.inactive.i32(i32 %{{.*}}, i32 $identity)
; CHECK:       @llvm.$op.f32
; CHECK:       atomicrmw f$op
define amdgpu_cs float @$op(ptr addrspace(1) inreg %p, float %v) {
  %old = atomicrmw f$op ptr addrspace(1) %p, float %v monotonic
  ret float %old
}
; END
