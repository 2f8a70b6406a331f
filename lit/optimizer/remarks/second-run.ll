; A second run says that the first one's atomic is already combined.
; RUN: %expect -mcpu=gfx942 -passes=atomopt,atomopt

; CHECK-LABEL: @f: Count AlreadyCombined.
define amdgpu_kernel void @f(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
