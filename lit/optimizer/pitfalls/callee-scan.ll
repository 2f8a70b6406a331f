; A callee that gains cross-lane calls gains `convergent` and loses `nosync`. It spills no whole-wave
; registers.
; RUN: %expect -mcpu=gfx90a
; RUN: %llc -mcpu=gfx90a < %t.out | FileCheck %s --check-prefix=ISA

target triple = "amdgcn-amd-amdhsa"

@c = addrspace(1) global i32 0

; CHECK-LABEL: @f: Scan.
; CHECK-NEXT:  Function Attrs: convergent nounwind{{$}}
; ISA:         ScratchSize: 0
define i32 @f(i32 %v) nosync nounwind {
  %a = atomicrmw add ptr addrspace(1) @c, i32 %v syncscope("agent") monotonic
  ret i32 %a
}
