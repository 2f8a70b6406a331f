; half and bfloat are summed as float, and rounded once.
; RUN: %expect -mcpu=gfx942 --implicit-check-not='= fadd half' --implicit-check-not='= fadd bfloat'

; FOR type IN half bfloat
; CHECK-LABEL: @$type: Reduction.
; CHECK:       fpext $type %{{.*}} to float
; CHECK:       = fadd float
; CHECK:       fptrunc float %{{.*}} to $type
; CHECK:       atomicrmw fadd ptr addrspace(1) %{{[^ ]+}}, $type %
define amdgpu_cs void @$type(ptr addrspace(1) inreg %p, $type %v) {
  atomicrmw fadd ptr addrspace(1) %p, $type %v syncscope("agent") monotonic
  ret void
}
; END
