; Every lane but the first adds a value that is made from a uniform boolean.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %cell, ptr addrspace(1) %out, i32 %flag) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %set = icmp ne i32 %flag, 0
  %first = icmp eq i32 %tid, 0
  br i1 %first, label %done, label %then
then:
  %value = select i1 %set, i32 7, i32 2
  atomicrmw add ptr addrspace(1) %cell, i32 %value syncscope("agent") monotonic
  br label %done
done:
  %copy = zext i1 %set to i32
  store i32 %copy, ptr addrspace(1) %out
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
