; What the operator table lacks is left alone.
; RUN: %expect -mcpu=gfx942

; FOR name    | reason         | atomic
;     nand    | Operation      | atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic
;     wide    | Type           | atomicrmw add ptr addrspace(1) %p, i128 1 monotonic
;     quad    | Type           | atomicrmw fadd ptr addrspace(1) %p, fp128 %q monotonic
;     pointer | Type           | atomicrmw xchg ptr addrspace(1) %p, ptr null monotonic
;     cmpxchg | CompareAndSwap | cmpxchg ptr addrspace(1) %p, i32 0, i32 1 monotonic monotonic
; CHECK-LABEL: @$name: $reason.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, fp128 %q) {
  $atomic
  ret void
}
; END
