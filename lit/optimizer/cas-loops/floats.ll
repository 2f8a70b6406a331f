; The replacement regroups nothing, so `fp=exact` allows it, but not the combining. strictfp allows neither.
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=exact>' --implicit-check-not=ballot

; FOR name   | outcome        | attribute | result
;     exact  | CasLoop        |           | atomicrmw fadd ptr addrspace(1) %p, float %v monotonic
;     strict | CompareAndSwap | strictfp  | cmpxchg
; CHECK-LABEL: @$name: $outcome.
; CHECK:       $result
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, float %v) $attribute {
entry:
  br label %retry
retry:
  %seen = phi i32 [ 0, %entry ], [ %found, %retry ]
  %old = bitcast i32 %seen to float
  %new = fadd float %old, %v
  %bits = bitcast float %new to i32
  %pair = cmpxchg ptr addrspace(1) %p, i32 %seen, i32 %bits monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = icmp eq i32 %found, %seen
  br i1 %swapped, label %done, label %retry
done:
  ret void
}
; END
