; The first lane gets the old value bit for bit, whatever is added.
target triple = "amdgcn-amd-amdhsa"

@sum = internal addrspace(3) global float poison

define amdgpu_kernel void @k(ptr addrspace(1) %cell, ptr addrspace(1) %out, float %value) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %first = load float, ptr addrspace(1) %cell
  store float %first, ptr addrspace(3) @sum
  fence syncscope("workgroup") seq_cst
  %old = atomicrmw fadd ptr addrspace(3) @sum, float %value syncscope("workgroup") monotonic
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %tid
  store float %old, ptr addrspace(1) %slot
  fence syncscope("workgroup") seq_cst
  %last = load float, ptr addrspace(3) @sum
  store float %last, ptr addrspace(1) %cell
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
