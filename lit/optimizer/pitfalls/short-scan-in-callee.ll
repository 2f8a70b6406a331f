; With true 16-bit registers, the back end cannot save a callee's 16-bit values of whole-wave mode.
; RUN: %expect -mcpu=gfx1100 -passes='atomopt<strategy=dpp>' --implicit-check-not=smin.i16
; RUN: %llc -mcpu=gfx1100 -filetype=null %t.out

; CHECK-LABEL: @f: Scan.
; CHECK:       @llvm.smin.i32
define i16 @f(ptr addrspace(1) inreg %p, i16 %v) {
  %old = atomicrmw min ptr addrspace(1) %p, i16 %v monotonic
  ret i16 %old
}
