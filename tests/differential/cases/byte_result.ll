; A byte, whose returned values wrap around.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %cell, ptr addrspace(1) %out, i8 %step) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %cell, i8 %step syncscope("agent") monotonic
  %slot = getelementptr i8, ptr addrspace(1) %out, i32 %tid
  store i8 %old, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
