; A pixel shader may call this function with helper lanes active.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @f: HelperLanes.
define amdgpu_gfx i32 @f(ptr addrspace(1) inreg %p, i32 %v) {
  %a = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  ret i32 %a
}
