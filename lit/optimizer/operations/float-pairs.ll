; Pairs of half and bfloat are summed as pairs of float. Other vectors are left alone.
; REQUIRES: llvm-ge-19
; RUN: %expect -mcpu=gfx942

; FOR type IN half bfloat
; CHECK-LABEL: @$type: Scan.
; CHECK:       fpext <2 x $type> %{{.*}} to <2 x float>
; CHECK:       = fadd <2 x float>
; CHECK:       atomicrmw fadd ptr addrspace(1) %{{[^ ]+}}, <2 x $type> %
define amdgpu_cs <2 x $type> @$type(ptr addrspace(1) inreg %p, <2 x $type> %v) {
  %old = atomicrmw fadd ptr addrspace(1) %p, <2 x $type> %v syncscope("agent") monotonic
  ret <2 x $type> %old
}
; END

; CHECK-LABEL: @four_halves: Type.
define amdgpu_cs void @four_halves(ptr addrspace(1) inreg %p, <4 x half> %v) {
  atomicrmw fadd ptr addrspace(1) %p, <4 x half> %v monotonic
  ret void
}
