; What a call promised about one lane's value need not hold for the wave's total.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @f: Reduction.
; CHECK:       @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float %{{[0-9]+}}, <4 x i32>
define amdgpu_cs void @f(<4 x i32> inreg %buffer, i32 %id, float %v) {
  call float @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float noundef nofpclass(zero) %v, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret void
}
