; A kernel that is called may be inlined where not every thread comes. Later LLVMs forbid the call.
; REQUIRES: llvm-lt-21
; RUN: %expect -mcpu=gfx1100

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @inner: Count.
define amdgpu_kernel void @inner(ptr addrspace(1) %p) {
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  ret void
}

define amdgpu_kernel void @outer(ptr addrspace(1) %p) {
  call amdgpu_kernel void @inner(ptr addrspace(1) %p)
  ret void
}
