; A strictfp function keeps its float atomics, whatever `fp` says. Its integer ones are combined.
; RUN: %expect -mcpu=gfx942
; RUN: %expect -mcpu=gfx942 -passes='atomopt<fp=fast>'

; FOR op IN fadd fsub fmin fmax
; CHECK-LABEL: @$op: StrictFp.
define amdgpu_cs void @$op(ptr addrspace(3) inreg %p, double %v) strictfp {
  atomicrmw $op ptr addrspace(3) %p, double %v monotonic
  ret void
}
; END

; CHECK-LABEL: @buffer: StrictFp.
define amdgpu_cs void @buffer(<4 x i32> inreg %b, float %v) strictfp {
  call float @llvm.amdgcn.raw.buffer.atomic.fadd.f32(float %v, <4 x i32> %b, i32 0, i32 0, i32 0) strictfp
  ret void
}

; CHECK-LABEL: @integer: Reduction.
; CHECK:       @llvm.amdgcn.update.dpp{{.*}} [[STRICT:#[0-9]+]]
; CHECK:       attributes [[STRICT]] = { strictfp }
define amdgpu_cs void @integer(ptr addrspace(3) inreg %p, i32 %v) strictfp {
  atomicrmw add ptr addrspace(3) %p, i32 %v monotonic
  ret void
}
