; The second atomic counts only the lanes that survive the demote.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @k(ptr addrspace(8) inreg %counts, i32 %x) {
  %all = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %counts, i32 0, i32 0, i32 0)
  %survives = trunc i32 %x to i1
  call void @llvm.amdgcn.wqm.demote(i1 %survives)
  %odd = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %counts, i32 4, i32 0, i32 0)
  %mixed = add i32 %odd, %x
  %shade = uitofp i32 %mixed to float
  %colour = call float @llvm.amdgcn.wqm.f32(float %shade)
  ret float %colour
}

declare i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32, ptr addrspace(8), i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
declare void @llvm.amdgcn.wqm.demote(i1)
