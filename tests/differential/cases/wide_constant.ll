; LLVM 18 multiplies wrongly by a constant like this one, whose low word looks negative.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %total) {
  atomicrmw add ptr addrspace(1) %total, i64 u0x7fffffffffffffff syncscope("agent") monotonic
  ret void
}
