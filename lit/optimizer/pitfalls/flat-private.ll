; A uniform flat pointer to private memory names another cell in every lane.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: Private.
define amdgpu_kernel void @f(ptr addrspace(1) %p, ptr addrspace(1) %o, i32 %u) {
  %a = alloca i32, addrspace(5)
  %q = addrspacecast ptr addrspace(5) %a to ptr
  %r = atomicrmw add ptr %q, i32 1 syncscope("agent") monotonic
  store i32 %r, ptr addrspace(1) %o
  ret void
}
