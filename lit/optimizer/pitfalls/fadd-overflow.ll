; With -FLT_MAX in memory two lanes leave FLT_MAX, although their sum is infinite. So a total that is
; not finite gives way to each lane's own value.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: Count.
; CHECK:       fmul float
; CHECK:       fcmp olt float %{{.*}}, 0x7FF0000000000000
; CHECK:       [[VALUE:%.*]] = phi float {{.*}}0x47EFFFFFE0000000
; CHECK:       atomicrmw fadd ptr addrspace(3) %{{[^ ]+}}, float [[VALUE]]
define amdgpu_kernel void @k(ptr addrspace(3) %sum) {
  %r = atomicrmw fadd ptr addrspace(3) %sum, float 0x47EFFFFFE0000000 syncscope("workgroup") monotonic
  ret void
}
