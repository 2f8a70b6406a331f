; GlobalISel selects each kind of rewrite, without falling back.
; RUN: %expand > %t.ll
; RUN: %opt -mcpu=gfx942 -passes=atomopt %t.ll | %llc -mcpu=gfx942 -global-isel -global-isel-abort=1 | FileCheck %t.ll
; RUN: %opt -mcpu=gfx1100 -passes=atomopt %t.ll | %llc -mcpu=gfx1100 -global-isel -global-isel-abort=1 | FileCheck %t.ll

; FOR name     | trace       | index  | op   | type | value
;     count    | s_bcnt1     | 0      | add  | i32  | 1
;     scan     | _dpp        | 0      | umax | i32  | %v
;     wide     | _dpp        | 0      | add  | i64  | %w
;     chain    | ds_bpermute | 0      | xchg | i32  | %v
;     segments | _dpp        | %row   | add  | i32  | %v
;     matched  | v_mbcnt     | %small | add  | i32  | 1
;     grouped  | _dpp        | %key   | add  | i32  | %v
; CHECK-LABEL: {{^}}with_$name:
; CHECK-DAG:   $trace
; CHECK-DAG:   global_atomic_
define amdgpu_cs void @with_$name(ptr addrspace(1) inreg %p, i32 %id, i32 %key, i32 %v, i64 %w, ptr addrspace(1) %out) {
  %row = lshr i32 %id, 4
  %small = and i32 %key, 3
  %cell = getelementptr $type, ptr addrspace(1) %p, i32 $index
  %old = atomicrmw $op ptr addrspace(1) %cell, $type $value syncscope("agent") monotonic
  store $type %old, ptr addrspace(1) %out
  ret void
}
; END

; CHECK-LABEL: {{^}}packed:
; CHECK:       _dpp
define amdgpu_cs void @packed(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q, i32 %v, i32 %w) {
  atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  atomicrmw add ptr addrspace(1) %q, i32 %w syncscope("agent") monotonic
  ret void
}
