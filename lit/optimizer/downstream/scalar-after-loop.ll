; A value that lanes take out of a loop at different times may stand in a scalar register. Before
; LLVM 22, that would become the source of a DPP instruction.
; RUN: %opt -mcpu=gfx1200 -passes=atomopt %s | %llc -mcpu=gfx1200 | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK:     _dpp
; CHECK-NOT: _dpp {{[^,]+}}, s{{[0-9]+}}, s
define amdgpu_cs void @f(ptr addrspace(8) inreg %buffer, i32 %id, i32 %index) {
entry:
  br label %loop
loop:
  %value = load i64, ptr addrspace(1) null
  %again = icmp ult i32 0, %id
  br i1 %again, label %loop, label %exit
exit:
  call i64 @llvm.amdgcn.struct.ptr.buffer.atomic.sub.i64(i64 %value, ptr addrspace(8) %buffer, i32 %index, i32 0, i32 0, i32 0)
  ret void
}
