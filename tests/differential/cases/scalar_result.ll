; All lanes but the first to arrive see the same value.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %cells, ptr addrspace(1) %out, i32 %bits) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw or ptr addrspace(1) %cells, i32 %bits syncscope("agent") monotonic
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %old, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
