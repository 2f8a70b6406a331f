; A workgroup of one has nothing to combine.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: OneLane.
define amdgpu_kernel void @k(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,1" !reqd_work_group_size !0 {
  %r = atomicrmw add ptr addrspace(1) %p, i32 7 syncscope("agent") monotonic
  ret void
}

!0 = !{i32 1, i32 1, i32 1}
