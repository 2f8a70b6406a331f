; Image atomics at uniform coordinates are combined, and keep those coordinates.
; RUN: %expect -mcpu=gfx1030

; FOR shape   | coordinates
;     1d      | i32 %u
;     2d      | i32 %u, i32 3
;     3d      | i32 %u, i32 3, i32 5
;     2darray | i32 %u, i32 3, i32 5
; FOR op   | type  | suffix
;     add  | i32   | i32
;     umax | i64   | i64
;     smin | i32   | i32
;     fmax | float | f32
; CHECK-LABEL: @$op.$shape: Scan.
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       @llvm.amdgcn.image.atomic.$op.$shape.{{.*}}($type %{{[^v,]+}}, $coordinates, <8 x i32> %image, i32 0, i32 0)
define amdgpu_cs $type @$op.$shape(<8 x i32> inreg %image, i32 inreg %u, $type %v) {
  %old = call $type @llvm.amdgcn.image.atomic.$op.$shape.$suffix.i32($type %v, $coordinates, <8 x i32> %image, i32 0, i32 0)
  ret $type %old
}
; END
; END

; CHECK-LABEL: @one_coordinate_differs: Grouped.
define amdgpu_cs void @one_coordinate_differs(<8 x i32> inreg %image, i32 %id, i32 %y) {
  call i32 @llvm.amdgcn.image.atomic.add.2d.i32.i32(i32 1, i32 0, i32 %y, <8 x i32> %image, i32 0, i32 0)
  ret void
}

; CHECK-LABEL: @own_pixel: OwnAddress.
define amdgpu_ps void @own_pixel(<8 x i32> inreg %image, float %left, float %top) {
  %x = fptosi float %left to i32
  %y = fptosi float %top to i32
  call i32 @llvm.amdgcn.image.atomic.add.2d.i32.i32(i32 1, i32 %x, i32 %y, <8 x i32> %image, i32 0, i32 0)
  ret void
}
