; A loop that does not retry with what it has just read is waiting for a value, as a lock does.
; RUN: %expect -mcpu=gfx942

; FOR name       | outcome        | retry    | extra
;     follows    | CasLoop        | %found   |
;     reloads    | CasLoop        | %again   | %again = load i32, ptr addrspace(1) %p
;     no_writer  | CompareAndSwap | %readers | %readers = and i32 %found, 65535
;     same_guess | CompareAndSwap | %guess   |
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 %guess) {
entry:
  br label %retry
retry:
  %seen = phi i32 [ %guess, %entry ], [ $retry, %retry ]
  %new = add i32 %seen, 1
  %pair = cmpxchg ptr addrspace(1) %p, i32 %seen, i32 %new acquire monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  $extra
  br i1 %swapped, label %done, label %retry
done:
  ret void
}
; END

; The program sees a read from before the swap, which one atomic could not give it.
; CHECK-LABEL: @second_read: CompareAndSwap.
define amdgpu_cs i32 @second_read(ptr addrspace(1) inreg %p) {
entry:
  br label %retry
retry:
  %seen = phi i32 [ 0, %entry ], [ %found, %retry ]
  %before = load i32, ptr addrspace(1) %p
  %new = add i32 %seen, 1
  %pair = cmpxchg ptr addrspace(1) %p, i32 %seen, i32 %new monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret i32 %before
}
