; A uniform flat pointer to private memory names another cell in every lane.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %out, ptr %elsewhere, i32 %private) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %own = alloca i32, addrspace(5)
  store i32 %tid, ptr addrspace(5) %own
  %flat = addrspacecast ptr addrspace(5) %own to ptr
  %chosen = icmp ne i32 %private, 0
  %cell = select i1 %chosen, ptr %flat, ptr %elsewhere
  %old = atomicrmw add ptr %cell, i32 1 syncscope("agent") monotonic
  %new = load i32, ptr addrspace(5) %own
  %both = add i32 %old, %new
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %both, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
