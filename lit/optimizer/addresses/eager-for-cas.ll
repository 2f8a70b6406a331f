; Four lanes on one address are too few on LDS, but enough where the atomic becomes a CAS loop.
; RUN: %expect -mcpu=gfx942

; FOR name   | outcome  | type
;     native | FewLanes | i32
;     looped | Segments | i16
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(3) inreg %p, i32 %id, $type %v) {
  %quad = lshr i32 %id, 2
  %cell = getelementptr $type, ptr addrspace(3) %p, i32 %quad
  atomicrmw add ptr addrspace(3) %cell, $type %v monotonic
  ret void
}
; END

; Every copy would become a loop, so the paths behind the probe share one.
; CHECK-LABEL:   @scattered: Grouped.
; CHECK-COUNT-2: atomicrmw
; CHECK-NOT:     atomicrmw
define amdgpu_cs void @scattered(ptr addrspace(1) inreg %p, ptr addrspace(1) %keys, float %v) {
  %key = load i32, ptr addrspace(1) %keys
  %cell = getelementptr float, ptr addrspace(1) %p, i32 %key
  atomicrmw fmax ptr addrspace(1) %cell, float %v monotonic
  ret void
}
