; Global memory, LDS and fat pointers are combined; GDS and private memory are not.
; RUN: %expect -mcpu=gfx1030

; FOR space | outcome
;     1     | Scan
;     3     | Scan
;     7     | Scan
;     2     | AddressSpace
;     5     | AddressSpace
; CHECK-LABEL: @space$space: $outcome.
; CHECK:       atomicrmw add ptr addrspace($space)
define amdgpu_cs i32 @space$space(ptr addrspace($space) inreg %p, i32 %v) {
  %old = atomicrmw add ptr addrspace($space) %p, i32 %v monotonic
  ret i32 %old
}
; END
