; Adds FLT_MAX in each lane. Two lanes take -FLT_MAX to FLT_MAX, though their own sum overflows.
target triple = "amdgcn-amd-amdhsa"

@sum = internal addrspace(3) global float poison

define amdgpu_kernel void @k(ptr addrspace(1) %cell) {
  %first = load float, ptr addrspace(1) %cell
  store float %first, ptr addrspace(3) @sum
  fence syncscope("workgroup") seq_cst
  %old = atomicrmw fadd ptr addrspace(3) @sum, float 0x47EFFFFFE0000000 syncscope("workgroup") monotonic
  fence syncscope("workgroup") seq_cst
  %last = load float, ptr addrspace(3) @sum
  store float %last, ptr addrspace(1) %cell
  ret void
}
