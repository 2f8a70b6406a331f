; The back end may run a load with helper lanes on, and its address with them off. New blocks bring
; that about if a load through a pointer and derivatives both follow the atomic.
; RUN: %expect -mcpu=gfx1030

; FOR name       | outcome     | space | index | sample
;     global     | HelperLoads | 1     | %id   | sample.1d.f32.f32(i32 1
;     constant   | HelperLoads | 4     | %id   | sample.1d.f32.f32(i32 1
;     descriptor | Count       | 4     | 2     | sample.1d.f32.f32(i32 1
;     level_zero | Count       | 1     | %id   | sample.lz.1d.f32.f32(i32 1
; CHECK-LABEL: @$name: $outcome.
define amdgpu_ps float @$name(<4 x i32> inreg %buffer, ptr addrspace($space) inreg %p, <8 x i32> inreg %image, i32 %id, float %x) {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %cell = getelementptr float, ptr addrspace($space) %p, i32 $index
  %weight = load float, ptr addrspace($space) %cell
  %texel = call float @llvm.amdgcn.image.$sample, float %x, <8 x i32> %image, <4 x i32> %buffer, i1 false, i32 0, i32 0)
  %colour = fmul float %texel, %weight
  ret float %colour
}
; END

; CHECK-LABEL: @loads_first: Reduction.
define amdgpu_ps float @loads_first(<4 x i32> inreg %buffer, ptr addrspace(1) %own, float %x) {
  %v = load i32, ptr addrspace(1) %own
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %colour = call float @llvm.amdgcn.wqm.f32(float %x)
  ret float %colour
}

; CHECK-LABEL: @derivatives_first: Count.
define amdgpu_ps float @derivatives_first(<4 x i32> inreg %buffer, ptr addrspace(1) %own, float %x) {
  %slope = call float @llvm.amdgcn.wqm.f32(float %x)
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %weight = load float, ptr addrspace(1) %own
  %colour = fmul float %slope, %weight
  ret float %colour
}
