; If helper lanes got poison, dividing by it would let the optimiser delete their guard.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps float @k(ptr addrspace(8) inreg %count, i32 %x) {
  %old = call i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %count, i32 0, i32 0, i32 0)
  %rest = urem i32 %x, %old
  %shade = uitofp i32 %rest to float
  %colour = call float @llvm.amdgcn.wqm.f32(float %shade)
  ret float %colour
}

declare i32 @llvm.amdgcn.raw.ptr.buffer.atomic.add.i32(i32, ptr addrspace(8), i32, i32, i32)
declare float @llvm.amdgcn.wqm.f32(float)
