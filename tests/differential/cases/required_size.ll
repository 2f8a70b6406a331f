; A shader with a required workgroup size has no work-item id to stand for a lane's number.
target triple = "amdgcn-amd-amdpal"

define amdgpu_cs void @k(ptr addrspace(1) inreg %cell, i32 %tid) !reqd_work_group_size !{i32 64, i32 1, i32 1} {
  %value = uitofp i32 %tid to float
  atomicrmw fadd ptr addrspace(1) %cell, float %value syncscope("agent") monotonic
  ret void
}
