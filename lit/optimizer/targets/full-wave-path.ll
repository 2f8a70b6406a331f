; A full wave needs no whole-wave mode. A shader gets that second path only within a loop.
; RUN: %expect -mcpu=gfx1100

; FOR name      | convention    | again | expects
;     kernel    | amdgpu_kernel | done  | CHECK:
;     shader    | amdgpu_cs     | done  | CHECK-NOT:
;     in_a_loop | amdgpu_cs     | body  | CHECK:
; CHECK-LABEL: @$name: Scan.
; $expects     icmp ne i32 %{{[0-9]+}}, -1
; CHECK:       @llvm.amdgcn.set.inactive
define $convention void @$name(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %values, i1 inreg %more) {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %own = getelementptr i32, ptr addrspace(1) %values, i32 %lane
  br label %body
body:
  %v = load i32, ptr addrspace(1) %own
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  store i32 %old, ptr addrspace(1) %own
  br i1 %more, label %$again, label %done
done:
  ret void
}
; END
