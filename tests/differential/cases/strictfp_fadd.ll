; Adding 1.0 to 2^24 changes nothing, however often it is done.
target triple = "amdgcn-amd-amdhsa"

@sum = internal addrspace(3) global float poison

define amdgpu_kernel void @k(ptr addrspace(1) %cell) strictfp {
  %first = load float, ptr addrspace(1) %cell
  store float %first, ptr addrspace(3) @sum
  fence syncscope("workgroup") seq_cst
  %old = atomicrmw fadd ptr addrspace(3) @sum, float 1.0 syncscope("workgroup") monotonic
  fence syncscope("workgroup") seq_cst
  %last = load float, ptr addrspace(3) @sum
  store float %last, ptr addrspace(1) %cell
  ret void
}
