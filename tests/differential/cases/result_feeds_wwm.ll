; The atomic runs in whole-wave mode: lanes 0 to 6 add their id, and every other lane adds 1.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %cell, ptr addrspace(1) %out) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %few = icmp ult i32 %tid, 7
  br i1 %few, label %then, label %end

then:
  %value = call i32 @llvm.amdgcn.set.inactive.i32(i32 %tid, i32 1)
  %old = atomicrmw add ptr addrspace(1) %cell, i32 %value syncscope("agent") monotonic
  %whole = call i32 @llvm.amdgcn.strict.wwm.i32(i32 %old)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %whole, ptr addrspace(1) %slot
  br label %end

end:
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.set.inactive.i32(i32, i32)
declare i32 @llvm.amdgcn.strict.wwm.i32(i32)
