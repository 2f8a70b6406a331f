; With 2^24 in memory every serial order leaves 2^24, and adding 64.0 once does not.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: StrictFp.
define amdgpu_kernel void @k(ptr addrspace(3) %sum) strictfp {
  %r = atomicrmw fadd ptr addrspace(3) %sum, float 1.0 syncscope("workgroup") monotonic
  ret void
}
