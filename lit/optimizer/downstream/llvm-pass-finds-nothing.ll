; LLVM's own pass, in a later llc, leaves our output alone, although it would rewrite the input.
; RUN: %expand > %t.ll
; RUN: %opt -mcpu=gfx942 -passes=atomopt %t.ll -o %t.bc
; RUN: %llc -mcpu=gfx942 < %t.bc > %t.default.s
; RUN: %llc -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=None < %t.bc | diff - %t.default.s
; RUN: FileCheck %t.ll < %t.default.s
; RUN: %llc -mcpu=gfx942 < %t.ll | FileCheck %t.ll --check-prefix=INPUT

; FOR name   | atomic
;     global | atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
;     lds    | atomicrmw umax ptr addrspace(3) %l, i32 %v syncscope("agent") monotonic
;     raw    | call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v, <4 x i32> %b, i32 0, i32 0, i32 0)
;     struct | call i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32 %v, <4 x i32> %b, i32 1, i32 0, i32 0, i32 0)
; CHECK-LABEL: {{^}}with_$name:
; CHECK:       _dpp
; INPUT-LABEL: {{^}}with_$name:
; INPUT:       s_ff1
define amdgpu_cs void @with_$name(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %l, <4 x i32> inreg %b, i32 %v) {
  $atomic
  ret void
}
; END

define amdgpu_cs void @after_loop(ptr addrspace(1) inreg %p, i32 %v) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 %i syncscope("agent") monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %v
  br i1 %more, label %loop, label %done
done:
  ret void
}
