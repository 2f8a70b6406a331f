; A workgroup of one has nothing to combine.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: OneLane.
define amdgpu_kernel void @k(ptr addrspace(1) %p) "amdgpu-flat-work-group-size"="1,1" !reqd_work_group_size !0 {
  %r = atomicrmw add ptr addrspace(1) %p, i32 7 syncscope("agent") monotonic
  ret void
}

; With one lane, LLVM is right to take an atomic's result for uniform.
; CHECK-LABEL: @buffer: OneLane.
define i32 @buffer(<4 x i32> inreg %buffer) "amdgpu-flat-work-group-size"="1,1" {
  %r = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 7, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  ret i32 %r
}

!0 = !{i32 1, i32 1, i32 1}
