; Four lanes on one address are too few on LDS, but enough where the atomic becomes a CAS loop.
; RUN: %expect -mcpu=gfx942

; FOR name   | outcome  | space
;     native | FewLanes | 3
;     looped | Segments | 1
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace($space) inreg %p, i32 %id, float %v) {
  %quad = lshr i32 %id, 2
  %cell = getelementptr float, ptr addrspace($space) %p, i32 %quad
  atomicrmw fmax ptr addrspace($space) %cell, float %v monotonic
  ret void
}
; END
