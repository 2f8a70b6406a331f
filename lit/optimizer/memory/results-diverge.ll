; Each lane gets another result from an atomic, even one whose operands are all uniform.
; RUN: %expect -mcpu=gfx1030

; FOR kind   | atomic
;     image  | call i32 @llvm.amdgcn.image.atomic.add.1d.i32.i32(i32 1, i32 0, <8 x i32> %image, i32 0, i32 0)
;     buffer | call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 0, i32 0, i32 0)
;     global | atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
; CHECK-LABEL: @value_from_$kind: Count Reduction.
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       atomicrmw umax
define amdgpu_cs void @value_from_$kind(<8 x i32> inreg %image, <4 x i32> inreg %b, ptr addrspace(1) inreg %p) {
  %old = $atomic
  atomicrmw umax ptr addrspace(1) %p, i32 %old monotonic
  ret void
}

; CHECK-LABEL: @address_from_$kind: Count OwnAddress.
define amdgpu_cs void @address_from_$kind(<8 x i32> inreg %image, <4 x i32> inreg %b, ptr addrspace(1) inreg %p) {
  %old = $atomic
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %old
  atomicrmw add ptr addrspace(1) %cell, i32 1 monotonic
  ret void
}
; END
