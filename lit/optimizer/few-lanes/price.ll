; A few lanes cost LDS less than a scan, but are worth combining where the atomic becomes a CAS loop.
; RUN: %expect -mcpu=gfx942

; FOR name     | outcome   | space | op   | type  | lanes
;     few_lds  | FewLanes  | 3     | add  | i32   | 4
;     many_lds | Reduction | 3     | add  | i32   | 48
;     few_cas  | Reduction | 1     | fmax | float | 4
; CHECK-LABEL: @hinted_$name: $outcome.
define amdgpu_cs void @hinted_$name(ptr addrspace($space) inreg %p, $type %v) {
  atomicrmw $op ptr addrspace($space) %p, $type %v monotonic, !amdgpu.expected.active.lanes !{i32 $lanes}
  ret void
}

; CHECK-LABEL: @guarded_$name: $outcome.
define amdgpu_cs void @guarded_$name(ptr addrspace($space) inreg %p, i32 %id, $type %v) {
  %guard = icmp ult i32 %id, $lanes
  br i1 %guard, label %then, label %done
then:
  atomicrmw $op ptr addrspace($space) %p, $type %v monotonic
  br label %done
done:
  ret void
}
; END
