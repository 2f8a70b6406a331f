; Before LLVM 21, llc cannot turn a boolean into a bfloat unless that folds into the atomic.
; REQUIRES: llvm-ge-19
; RUN: %expect -mcpu=gfx1200 --check-prefix=%if llvm-ge-21 %{NEW%} %else %{OLD%}
; RUN: opt -passes='default<O3>' -mcpu=gfx1200 %t.out | %llc -mcpu=gfx1200 -filetype=null

; NEW-LABEL: @f: Count.
; OLD-LABEL: @f: Type.
define amdgpu_cs void @f(ptr addrspace(1) inreg %p, i32 %id, i32 %v) {
  %flag = icmp ne i32 %v, 0
  %value = uitofp i1 %flag to bfloat
  atomicrmw fadd ptr addrspace(1) %p, bfloat %value monotonic
  ret void
}
