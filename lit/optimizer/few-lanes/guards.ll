; An atomic that at most one lane of a wave reaches is left alone, however its guard is spelled.
; Guards that look alike, but let many lanes through, do not stop the rewrite.
; RUN: %expect -mcpu=gfx942

; FOR name          | outcome   | term                                           | test
;     first         | OneLane   | add i32 %id, 0                                 | icmp eq i32 %id, 0
;     seventh       | OneLane   | add i32 %id, 0                                 | icmp eq i32 7, %id
;     chosen        | OneLane   | add i32 %id, 0                                 | icmp eq i32 %id, %u
;     below_one     | OneLane   | add i32 %id, 0                                 | icmp ult i32 %id, 1
;     signed        | OneLane   | add i32 %id, 0                                 | icmp slt i32 %id, 1
;     up_to_zero    | OneLane   | add i32 %id, 0                                 | icmp ule i32 %id, 0
;     global_id     | OneLane   | add i32 %u, %id                                | icmp eq i32 %t, 0
;     or_group      | OneLane   | or i32 %u, %id                                 | icmp eq i32 %t, 0
;     widened       | OneLane   | zext i32 %id to i64                            | icmp eq i64 %t, 0
;     frozen        | OneLane   | icmp eq i32 %id, 0                             | freeze i1 %t
;     negated       | OneLane   | icmp ne i32 %id, 0                             | xor i1 %t, true
;     masked        | OneLane   | and i32 %id, 63                                | icmp eq i32 %t, 0
;     last_of_wave  | OneLane   | and i32 %id, 63                                | icmp eq i32 %t, 63
;     remainder     | OneLane   | urem i32 %id, 64                               | icmp eq i32 %t, 0
;     signed_rest   | OneLane   | srem i32 %id, 128                              | icmp eq i32 %t, 0
;     lane          | OneLane   | add i32 %lane, 0                               | icmp eq i32 %lane, 0
;     first_active  | OneLane   | call i32 @llvm.amdgcn.readfirstlane(i32 %lane) | icmp eq i32 %t, %lane
;     and_data      | OneLane   | icmp eq i32 %id, 0                             | and i1 %data, %t
;     select_data   | OneLane   | icmp eq i32 %id, 0                             | select i1 %t, i1 %data, i1 false
;     all_but_first | Reduction | add i32 %id, 0                                 | icmp ne i32 %id, 0
;     half          | Reduction | add i32 %id, 0                                 | icmp ult i32 %id, 32
;     even          | Reduction | and i32 %id, 1                                 | icmp eq i32 %t, 0
;     first_wave    | Reduction | lshr i32 %id, 6                                | icmp eq i32 %t, 0
;     first_row     | Reduction | call i32 @llvm.amdgcn.workitem.id.y()          | icmp eq i32 %t, 0
;     or_data       | Reduction | icmp eq i32 %id, 0                             | or i1 %data, %t
;     loaded        | Reduction | add i32 %v, 0                                  | icmp eq i32 %v, 0
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, ptr addrspace(1) %in, i32 %u) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
  %slot = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %v = load i32, ptr addrspace(1) %slot
  %data = icmp sgt i32 %v, 9
  %t = $term
  %guard = $test
  br i1 %guard, label %then, label %done
then:
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}
; END
