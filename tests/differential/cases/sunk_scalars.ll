; The lanes with a value add it, a uniform value and their id. The pack moves to the join.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) noalias %cells, ptr addrspace(1) noalias %values, i32 %step) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %own = getelementptr i32, ptr addrspace(1) %values, i32 %tid
  %value = load i32, ptr addrspace(1) %own
  %none = icmp eq i32 %value, 0
  br i1 %none, label %done, label %then
then:
  atomicrmw add ptr addrspace(1) %cells, i32 %value syncscope("agent") monotonic
  %second = getelementptr i32, ptr addrspace(1) %cells, i32 1
  atomicrmw add ptr addrspace(1) %second, i32 %step syncscope("agent") monotonic
  %third = getelementptr i32, ptr addrspace(1) %cells, i32 2
  atomicrmw add ptr addrspace(1) %third, i32 %tid syncscope("agent") monotonic
  br label %done
done:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
