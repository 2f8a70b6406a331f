; Locks, claims, other updates and loops with another effect keep their compare-and-swap.
; RUN: %expect -mcpu=gfx942

; FOR name         | outcome        | kind     | expected | stop     | update               | extra
;     plain        | CasLoop        |          | %seen    | %swapped | add i32 %seen, %v    |
;     product      | CompareAndSwap |          | %seen    | %swapped | mul i32 %seen, %v    |
;     reversed     | CompareAndSwap |          | %seen    | %swapped | sub i32 %v, %seen    |
;     doubling     | CompareAndSwap |          | %seen    | %swapped | add i32 %seen, %seen |
;     lock         | CompareAndSwap |          | 0        | %swapped | add i32 %v, 1        |
;     volatile     | CompareAndSwap | volatile | %seen    | %swapped | add i32 %seen, %v    |
;     stores       | CompareAndSwap |          | %seen    | %swapped | add i32 %seen, %v    | store i32 %seen, ptr addrspace(3) %log
;     sleeps       | CompareAndSwap |          | %seen    | %swapped | add i32 %seen, %v    | call void @llvm.amdgcn.s.sleep(i32 1)
;     gives_up     | CompareAndSwap |          | %seen    | %stop    | add i32 %seen, %v    | %stop = or i1 %swapped, %tired
;     until_failed | CompareAndSwap |          | %seen    | %stop    | add i32 %seen, %v    | %stop = xor i1 %swapped, true
;     other_test   | CompareAndSwap |          | %seen    | %stop    | add i32 %seen, %v    | %stop = icmp eq i32 %found, %new
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, ptr addrspace(3) %log, i32 %v, i1 %tired) {
entry:
  br label %retry
retry:
  %seen = phi i32 [ 0, %entry ], [ %found, %retry ]
  %new = $update
  %pair = cmpxchg $kind ptr addrspace(1) %p, i32 $expected, i32 %new monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  $extra
  br i1 $stop, label %done, label %retry
done:
  ret void
}
; END

; CHECK-LABEL: @counts_attempts: CompareAndSwap.
define amdgpu_cs i32 @counts_attempts(ptr addrspace(1) inreg %p, i32 %v) {
entry:
  br label %retry
retry:
  %seen = phi i32 [ 0, %entry ], [ %found, %retry ]
  %attempts = phi i32 [ 0, %entry ], [ %next, %retry ]
  %next = add i32 %attempts, 1
  %new = add i32 %seen, %v
  %pair = cmpxchg ptr addrspace(1) %p, i32 %seen, i32 %new monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret i32 %next
}
