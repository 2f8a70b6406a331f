; Flag bit 23 of the descriptor gives each lane its own address.
; REQUIRES: llvm-ge-22
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: AddTid.
define amdgpu_kernel void @k(ptr addrspace(1) %base) {
  %b = call ptr addrspace(8) @llvm.amdgcn.make.buffer.rsrc.p8.p1(ptr addrspace(1) %base, i16 4, i64 4096, i32 8388608)
  %r = call i32 @llvm.amdgcn.struct.ptr.buffer.atomic.add.i32(i32 1, ptr addrspace(8) %b, i32 0, i32 0, i32 0, i32 0)
  ret void
}
