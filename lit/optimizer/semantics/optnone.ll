; An optnone function is left alone, with a remark for each atomic.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @f: OptNone x2.
define amdgpu_kernel void @f(ptr addrspace(1) %p) noinline optnone {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  atomicrmw or ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
