; In unreachable code a value may be its own operand. Following one must end.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @descriptor: Count.
define amdgpu_cs void @descriptor(<4 x i32> inreg %given) {
entry:
  br label %join
dead:
  %circle = insertelement <4 x i32> %circle, i32 0, i32 0
  br label %join
join:
  %buffer = phi <4 x i32> [ %given, %entry ], [ %circle, %dead ]
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret void
}
