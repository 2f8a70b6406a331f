; An atomic whose address does not change accumulates in a register, and happens after the loop.
; RUN: %expect -mcpu=gfx942

; FOR op   | identity
;     add  | 0
;     sub  | 0
;     and  | -1
;     xor  | 0
;     max  | -2147483648
;     umin | -1
; CHECK-LABEL: @$op: Accumulated.
; CHECK:       loop:
; CHECK:       phi i32 [ $identity, %entry ]
; CHECK-NOT:   atomicrmw
; CHECK:       br i1 %more
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       atomicrmw $op {{.*}} syncscope("agent") monotonic
define amdgpu_cs void @$op(ptr addrspace(1) inreg %p, i32 %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 5, %entry ], [ %next, %loop ]
  %v = mul i32 %i, %x
  atomicrmw $op ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %x
  br i1 %more, label %loop, label %done
done:
  ret void
}
; END
