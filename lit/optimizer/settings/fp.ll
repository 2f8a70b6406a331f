; `fp` says which sums may be regrouped: none, those of one instruction's lanes, or a thread's own
; too. Under `lanes`, a value with `reassoc` counts as `fast`.
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=exact>' --check-prefixes=CHECK,EXACT
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,LANES
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=lanes>' --check-prefixes=CHECK,LANES
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=fast>' --check-prefixes=CHECK,FAST

; FOR op IN fadd fsub
; EXACT-LABEL: @$op: ExactFp.
; LANES-LABEL: @$op: Reduction.
; LANES:       fcmp olt float %{{.*}}, 0x7FF0000000000000
; FAST-LABEL:  @$op: Reduction.
; FAST-NOT:    fcmp
define amdgpu_cs void @$op(ptr addrspace(3) inreg %p, float %v) {
  atomicrmw $op ptr addrspace(3) %p, float %v monotonic
  ret void
}
; END

; CHECK-LABEL: @maximum_never_rounds: Reduction.
define amdgpu_cs void @maximum_never_rounds(ptr addrspace(3) inreg %p, float %v) {
  atomicrmw fmax ptr addrspace(3) %p, float %v monotonic
  ret void
}

; FOR name    | flag    | twice            | loop
;     plain   |         | Reduction x2     | Reduction
;     reassoc | reassoc | Reduction Merged | Accumulated
; EXACT-LABEL: @twice_$name: ExactFp x2.
; LANES-LABEL: @twice_$name: $twice.
; FAST-LABEL:  @twice_$name: Reduction Merged.
define amdgpu_cs void @twice_$name(ptr addrspace(3) inreg %p, float %x) {
  %v = fmul $flag float %x, 3.0
  %w = fmul $flag float %x, 5.0
  atomicrmw fadd ptr addrspace(3) %p, float %v monotonic
  atomicrmw fadd ptr addrspace(3) %p, float %w monotonic
  ret void
}

; EXACT-LABEL: @loop_$name: ExactFp.
; LANES-LABEL: @loop_$name: $loop.
; FAST-LABEL:  @loop_$name: Accumulated.
define amdgpu_cs void @loop_$name(ptr addrspace(3) inreg %p, float %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %v = fmul $flag float %x, 3.0
  atomicrmw fadd ptr addrspace(3) %p, float %v monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
; END
