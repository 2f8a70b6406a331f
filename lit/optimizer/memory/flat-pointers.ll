; A flat pointer may name private memory, unless its origin or a test at run time rules that out.
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,TESTED --implicit-check-not=is.private
; RUN: %expect -mcpu=tonga --check-prefixes=CHECK,UNTESTABLE

; CHECK-LABEL: @from_host: Count.
define amdgpu_kernel void @from_host(ptr %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}

; FOR space | outcome
;     1     | Count
;     3     | Count
;     5     | Private
; CHECK-LABEL: @from_space$space: $outcome.
define amdgpu_cs void @from_space$space(ptr addrspace($space) inreg %origin) {
  %p = addrspacecast ptr addrspace($space) %origin to ptr
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
; END

; UNTESTABLE-LABEL: @unknown: Private.
; TESTED-LABEL:     @unknown: Count.
; TESTED:           @llvm.amdgcn.is.private(ptr %p)
; TESTED-COUNT-2:   atomicrmw add ptr
define amdgpu_cs void @unknown(ptr inreg %p) {
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
