; Only a relaxed atomic with an unused result and a fixed address leaves, and only a loop that must end.
; RUN: %expect -mcpu=gfx942

; FOR name     | outcome     | result | atomic
;     movable  | Accumulated | 0      | add ptr addrspace(1) %p, i32 1 monotonic
;     used     | Count       | %old   | add ptr addrspace(1) %p, i32 1 monotonic
;     ordered  | Count       | 0      | add ptr addrspace(1) %p, i32 1 release
;     volatile | Count       | 0      | volatile add ptr addrspace(1) %p, i32 1 monotonic
;     moving   | Count       | 0      | add ptr addrspace(1) %cell, i32 1 monotonic
;     exchange | Count       | 0      | xchg ptr addrspace(1) %p, i32 %i monotonic
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs i32 @$name(ptr addrspace(1) inreg %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %i
  %old = atomicrmw $atomic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret i32 $result
}
; END

; FOR name       | outcome     | attribute
;     may_go_on  | Count       |
;     progresses | Accumulated | mustprogress
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 inreg %seed) $attribute {
entry:
  br label %loop
loop:
  %state = phi i32 [ %seed, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %next = mul i32 %state, %state
  %more = icmp ne i32 %next, 1
  br i1 %more, label %loop, label %done
done:
  ret void
}
; END

; CHECK-LABEL: @endless: Count.
define amdgpu_cs void @endless(ptr addrspace(1) inreg %p) mustprogress {
  br label %loop
loop:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %loop
}

; CHECK-LABEL: @spin_wait: Count.
define amdgpu_cs void @spin_wait(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %flag) mustprogress {
  br label %loop
loop:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %seen = load atomic i32, ptr addrspace(3) %flag monotonic, align 4
  %waits = icmp eq i32 %seen, 0
  br i1 %waits, label %loop, label %done
done:
  ret void
}
