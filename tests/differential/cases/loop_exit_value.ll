; %next is uniform inside the loop, but lanes leave after different trips.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %cells) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  br label %loop

loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %tid
  br i1 %more, label %loop, label %exit

exit:
  %old = atomicrmw add ptr addrspace(1) %cells, i32 %next syncscope("agent") monotonic
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
