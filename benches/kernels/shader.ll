; A small pixel shader that appends its fragment to a per-pixel list, and keeps the greatest depth.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @append(<4 x i32> inreg %counters, <4 x i32> inreg %heads,
                              <4 x i32> inreg %nodes, i32 %pixel, float %depth, i32 %colour) #0 {
entry:
  %visible = fcmp olt float %depth, 1.0
  br i1 %visible, label %link, label %exit

link:
  %node = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %counters, i32 0, i32 0, i32 0)
  %bits = bitcast float %depth to i32
  %deepest = call i32 @llvm.amdgcn.raw.buffer.atomic.umax.i32(i32 %bits, <4 x i32> %counters, i32 4, i32 0, i32 0)
  %head = shl i32 %pixel, 2
  %next = call i32 @llvm.amdgcn.raw.buffer.atomic.swap.i32(i32 %node, <4 x i32> %heads, i32 %head, i32 0, i32 0)
  %one = insertelement <3 x i32> poison, i32 %next, i32 0
  %two = insertelement <3 x i32> %one, i32 %bits, i32 1
  %record = insertelement <3 x i32> %two, i32 %colour, i32 2
  %place = mul i32 %node, 12
  call void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32> %record, <4 x i32> %nodes, i32 %place, i32 0, i32 0)
  br label %exit

exit:
  ret void
}

declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.umax.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.swap.i32(i32, <4 x i32>, i32, i32, i32)
declare void @llvm.amdgcn.raw.buffer.store.v3i32(<3 x i32>, <4 x i32>, i32, i32, i32)

attributes #0 = { "InitialPSInputAddr"="0xffff" }
