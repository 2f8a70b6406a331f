; Code that has matched equal keys itself lets the first lane of each group act. No two of those
; lanes share an address.
; RUN: %expect -mcpu=gfx1100

; CHECK-LABEL: @f: OneLane.
define amdgpu_cs void @f(ptr addrspace(1) inreg %p, i32 %id, i32 %key, i32 %peers) {
  %rank = call i32 @llvm.amdgcn.mbcnt.lo(i32 %peers, i32 0)
  %first = icmp eq i32 %rank, 0
  br i1 %first, label %then, label %done
then:
  %size = call i32 @llvm.ctpop.i32(i32 %peers)
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %key
  atomicrmw add ptr addrspace(1) %cell, i32 %size monotonic
  br label %done
done:
  ret void
}
