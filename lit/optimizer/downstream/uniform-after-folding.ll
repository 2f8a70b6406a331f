; A value that only the back end finds uniform still compiles. Before LLVM 22, its scalar register
; would become the source of a DPP instruction.
; REQUIRES: llvm-ge-20
; RUN: %opt -mcpu=gfx1200 -passes=atomopt %s | %llc -mcpu=gfx1200 | FileCheck %s

target triple = "amdgcn-amd-amdpal"

; CHECK:     v_add_nc_u32_e64_dpp v{{[0-9]+}}, v{{.*}} clamp
; CHECK-NOT: _dpp v{{[0-9]+}}, s
define amdgpu_gs void @f(i32 inreg %u, i32 %v, ptr addrspace(1) inreg %p) {
  %never = icmp slt i32 %v, %v
  %same = select i1 %never, i32 0, i32 %u
  %byte = trunc i32 %same to i8
  atomicrmw usub_sat ptr addrspace(1) %p, i8 %byte monotonic
  ret void
}
