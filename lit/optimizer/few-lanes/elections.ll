; Code that elects a lane from a ballot has done our work already.
; RUN: %expect -mcpu=gfx1100

; FOR name       | outcome   | term                                             | test
;     rank       | OneLane   | call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0) | icmp eq i32 %t, 0
;     lowest     | OneLane   | call i32 @llvm.cttz.i32(i32 %mask, i1 true)      | icmp eq i32 %lane, %t
;     none_below | OneLane   | call i32 @llvm.ctpop.i32(i32 %earlier)           | icmp eq i32 %t, 0
;     no_bits    | OneLane   | add i32 %earlier, 0                              | icmp eq i32 %earlier, 0
;     lowest_bit | OneLane   | and i32 %mask, %negated                          | call i1 @llvm.amdgcn.inverse.ballot.i32(i32 %t)
;     constant   | OneLane   | add i32 %mask, 0                                 | call i1 @llvm.amdgcn.inverse.ballot.i32(i32 4)
;     any_mask   | Reduction | add i32 %mask, 0                                 | call i1 @llvm.amdgcn.inverse.ballot.i32(i32 %mask)
;     the_rest   | Reduction | call i32 @llvm.amdgcn.mbcnt.lo(i32 %mask, i32 0) | icmp ne i32 %t, 0
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 %id, i32 %v) {
  %mask = call i32 @llvm.amdgcn.ballot.i32(i1 true)
  %negated = sub i32 0, %mask
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %own = shl i32 1, %lane
  %below = add i32 %own, -1
  %earlier = and i32 %mask, %below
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
