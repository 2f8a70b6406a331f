; A loop stays if the back end could not compile the atomic that it stands for.
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,NEW
; RUN: %llc -mcpu=gfx942 -filetype=null %t.out
; RUN: %expect -mcpu=hawaii --check-prefixes=CHECK,OLD
; RUN: %llc -mcpu=hawaii -filetype=null %t.out

; CHECK-LABEL: @saturating: CompareAndSwap.
; NEW-LABEL:   @double_minimum: CasLoop.
; OLD-LABEL:   @double_minimum: CompareAndSwap.

; FOR name           | bits | type   | update
;     saturating     | i32  | i32    | usub.sat.i32
;     double_minimum | i64  | double | minnum.f64
define amdgpu_kernel void @$name(ptr addrspace(3) %p, $type %v) {
entry:
  br label %retry
retry:
  %seen = phi $bits [ 0, %entry ], [ %found, %retry ]
  %old = bitcast $bits %seen to $type
  %new = call $type @llvm.$update($type %old, $type %v)
  %bits = bitcast $type %new to $bits
  %pair = cmpxchg ptr addrspace(3) %p, $bits %seen, $bits %bits monotonic monotonic
  %found = extractvalue { $bits, i1 } %pair, 0
  %swapped = extractvalue { $bits, i1 } %pair, 1
  br i1 %swapped, label %done, label %retry
done:
  ret void
}
; END
