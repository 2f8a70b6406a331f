; Kernels for atomopt-fold-lanes on gfx11 and later.
target triple = "amdgcn-amd-amdhsa"

; Swapping equal halves changes nothing.
define amdgpu_kernel void @uniform_halves(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %result = call i32 @llvm.amdgcn.permlane64(i32 %uniform)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Each lane gets the id of its partner in the other half.
define amdgpu_kernel void @divergent_halves(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %result = call i32 @llvm.amdgcn.permlane64(i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.permlane64(i32)
