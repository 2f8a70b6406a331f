; All four families of buffer atomics are combined, and keep their descriptor and cache policy.
; RUN: %expect -mcpu=gfx1030

; FOR family     | descriptor       | place
;     raw        | <4 x i32>        | i32 %u
;     raw.ptr    | ptr addrspace(8) | i32 %u
;     struct     | <4 x i32>        | i32 %u, i32 8
;     struct.ptr | ptr addrspace(8) | i32 %u, i32 8
; FOR op       | type
;     add.i32  | i32
;     add.i64  | i64
;     sub.i32  | i32
;     and.i32  | i32
;     or.i32   | i32
;     xor.i32  | i32
;     smin.i32 | i32
;     smax.i32 | i32
;     umin.i32 | i32
;     umax.i32 | i32
;     fadd.f32 | float
;     fmin.f32 | float
;     fmax.f64 | double
; CHECK-LABEL: @$family.$op: Scan.
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       @llvm.amdgcn.$family.buffer.atomic.$op($type %{{[^v,]+}}, $descriptor %b, {{.*}}, i32 16, i32 2)
define amdgpu_cs $type @$family.$op($descriptor inreg %b, i32 inreg %u, $type %v) {
  %old = call $type @llvm.amdgcn.$family.buffer.atomic.$op($type %v, $descriptor %b, $place, i32 16, i32 2)
  ret $type %old
}
; END

; CHECK-LABEL: @$family.cmpswap: CompareAndSwap.
define amdgpu_cs i32 @$family.cmpswap($descriptor inreg %b, i32 inreg %u) {
  %old = call i32 @llvm.amdgcn.$family.buffer.atomic.cmpswap.i32(i32 1, i32 0, $descriptor %b, $place, i32 0, i32 0)
  ret i32 %old
}
; END
