; The first lane gets the old value bit for bit, also if %v is infinite or NaN, or memory holds -0.0.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: Count.
; CHECK:       atomicrmw fadd
; CHECK:       [[SUM:%.*]] = fadd float [[OLD:%[^,]+]],
; CHECK:       select i1 %{{[^,]+}}, float [[OLD]], float [[SUM]]
define amdgpu_kernel void @k(ptr addrspace(3) %sum, float %v, ptr addrspace(1) %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %r = atomicrmw fadd ptr addrspace(3) %sum, float %v syncscope("workgroup") monotonic
  %o = getelementptr float, ptr addrspace(1) %out, i32 %t
  store float %r, ptr addrspace(1) %o
  ret void
}
