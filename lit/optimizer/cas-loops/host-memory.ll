; PCIe carries add and compare-and-swap, but not `or`. Only LLVM 22 makes a system-scope `or` a loop
; again, so before it a hand-written one must stay.
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,%if llvm-ge-22 %{NEW%} %else %{OLD%}

; NEW-LABEL:   @system: CasLoop.
; OLD-LABEL:   @system: CompareAndSwap.
; NEW-LABEL:   @one_space: CasLoop.
; OLD-LABEL:   @one_space: CompareAndSwap.
; CHECK-LABEL: @agent: CasLoop.
; CHECK-LABEL: @lds: CasLoop.
; CHECK-LABEL: @adds: CasLoop.

; FOR name      | op  | space | scope
;     system    | or  | 1     |
;     one_space | or  | 1     | syncscope("one-as")
;     agent     | or  | 1     | syncscope("agent")
;     lds       | or  | 3     |
;     adds      | add | 1     |
define amdgpu_cs void @$name(ptr addrspace($space) inreg %p, i32 %v) {
entry:
  br label %retry
retry:
  %seen = phi i32 [ 0, %entry ], [ %found, %retry ]
  %new = $op i32 %seen, %v
  %pair = cmpxchg ptr addrspace($space) %p, i32 %seen, i32 %new $scope monotonic monotonic
  %found = extractvalue { i32, i1 } %pair, 0
  %swapped = extractvalue { i32, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret void
}
; END
