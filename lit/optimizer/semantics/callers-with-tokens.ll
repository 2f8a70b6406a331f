; A caller with convergence tokens passes none to a callee that is not convergent. Making that callee
; convergent would break the caller.
; RUN: %expect -mcpu=gfx942

; FOR name       | outcome           | attribute
;     plain      | ConvergenceTokens |
;     convergent | Count             | convergent
; CHECK-LABEL: @$name: $outcome.
define void @$name(ptr addrspace(1) inreg %p) $attribute {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
; END

define amdgpu_kernel void @caller(ptr addrspace(1) %p) convergent {
  %token = call token @llvm.experimental.convergence.entry()
  call void @plain(ptr addrspace(1) inreg %p)
  ret void
}
