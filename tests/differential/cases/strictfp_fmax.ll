; A maximum in a strictfp function, where plain float instructions are not allowed.
target triple = "amdgcn-amd-amdhsa"

@sum = internal addrspace(3) global float poison

define amdgpu_kernel void @k(ptr addrspace(1) %cell, ptr addrspace(1) %out) strictfp {
  %tid = call i32 @llvm.amdgcn.workitem.id.x() strictfp
  %first = load float, ptr addrspace(1) %cell
  store float %first, ptr addrspace(3) @sum
  fence syncscope("workgroup") seq_cst
  %slot = getelementptr float, ptr addrspace(1) %out, i32 %tid
  %value = load float, ptr addrspace(1) %slot
  %old = atomicrmw fmax ptr addrspace(3) @sum, float %value syncscope("workgroup") monotonic
  fence syncscope("workgroup") seq_cst
  %last = load float, ptr addrspace(3) @sum
  store float %last, ptr addrspace(1) %cell
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
