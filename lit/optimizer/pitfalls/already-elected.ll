; An atomic that was combined by hand is not combined again.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: OneLane.
define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %m = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  %lo = trunc i64 %m to i32
  %s = lshr i64 %m, 32
  %hi = trunc i64 %s to i32
  %a = call i32 @llvm.amdgcn.mbcnt.lo(i32 %lo, i32 0)
  %rank = call i32 @llvm.amdgcn.mbcnt.hi(i32 %hi, i32 %a)
  %n64 = call i64 @llvm.ctpop.i64(i64 %m)
  %n = trunc i64 %n64 to i32
  %c = icmp eq i32 %rank, 0
  br i1 %c, label %one, label %end
one:
  %r = atomicrmw add ptr addrspace(1) %p, i32 %n syncscope("agent") monotonic
  br label %end
end:
  ret void
}
