; A thread's float sums on addresses that may be equal keep their order, unless fp=fast.
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,ORDERED
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=fast>' --check-prefixes=CHECK,FREE

; CHECK-LABEL: @f:
; ORDERED:     getelementptr float, ptr addrspace(1) %p, i32 %i
; ORDERED:     atomicrmw fadd {{.*}} syncscope("agent")
; ORDERED:     atomicrmw fadd {{.*}} syncscope("workgroup")
; FREE:        atomicrmw fadd {{.*}} syncscope("workgroup")
; FREE:        atomicrmw fadd {{.*}} syncscope("agent")
define amdgpu_cs void @f(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q, i32 %id, i32 %i, float %v, float %w) {
  %cell = getelementptr float, ptr addrspace(1) %p, i32 %i
  atomicrmw fadd ptr addrspace(1) %cell, float %v syncscope("agent") monotonic
  atomicrmw fadd ptr addrspace(1) %q, float %w syncscope("workgroup") monotonic
  atomicrmw fadd ptr addrspace(1) %cell, float %w syncscope("agent") monotonic
  ret void
}
