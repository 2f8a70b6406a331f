; An atomic leaves only a loop that must end. `mustprogress` is enough, unless no trip can change
; the exit: that is a deliberate spin.
; RUN: %expect -mcpu=gfx942

; FOR name     | outcome     | attribute    | more
;     promised | Accumulated | mustprogress | %unfinished
;     unsure   | Count       |              | %unfinished
;     spins    | Count       | mustprogress | %forever
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, i32 %first, i1 %forever) $attribute {
entry:
  br label %loop
loop:
  %x = phi i32 [ %first, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %next = mul i32 %x, %x
  %unfinished = icmp ne i32 %next, 1
  br i1 $more, label %loop, label %done
done:
  ret void
}
; END
