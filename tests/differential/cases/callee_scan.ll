; A scan in a callee must keep the registers of the lanes that did not call it.
target triple = "amdgcn-amd-amdhsa"

@total = protected addrspace(1) global i32 0

define hidden i32 @add(i32 %value) noinline nosync nounwind {
  %old = atomicrmw add ptr addrspace(1) @total, i32 %value syncscope("agent") monotonic
  ret i32 %old
}

define amdgpu_kernel void @k(ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  %own = load i32, ptr addrspace(1) %slot
  %odd = trunc i32 %tid to i1
  br i1 %odd, label %call, label %end

call:
  %old = call i32 @add(i32 %own)
  br label %end

end:
  %result = phi i32 [ %old, %call ], [ %own, %entry ]
  %marked = add i32 %result, 1000
  store i32 %marked, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
