; An atomic with its operator's identity changes nothing, and the back end can make it a load.
; RUN: %expect -mcpu=gfx942

; FOR op   | identity
;     add  | 0
;     sub  | 0
;     or   | 0
;     xor  | 0
;     and  | -1
;     umin | -1
;     umax | 0
;     min  | 2147483647
;     max  | -2147483648
; CHECK-LABEL: @$op: OnlyReads.
define amdgpu_cs i32 @$op(ptr addrspace(1) inreg %p) {
  %old = atomicrmw $op ptr addrspace(1) %p, i32 $identity monotonic
  ret i32 %old
}
; END

; FOR op IN and umin max xchg
; CHECK-LABEL: @zero_$op: Count.
define amdgpu_cs i32 @zero_$op(ptr addrspace(1) inreg %p) {
  %old = atomicrmw $op ptr addrspace(1) %p, i32 0 monotonic
  ret i32 %old
}
; END
