; Bit 23 of a descriptor's last word gives each lane its own element. An unknown descriptor is
; assumed not to have it.
; RUN: %expect -mcpu=gfx942

; FOR name     | outcome | word
;     constant | AddTid  | 8388608
;     known    | AddTid  | %with
;     clear    | Count   | 4194304
;     unknown  | Count   | %u
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(<4 x i32> inreg %rest, i32 inreg %u) {
  %with = or i32 %u, 8388608
  %b = insertelement <4 x i32> %rest, i32 $word, i32 3
  call i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 0, i32 0, i32 0, i32 0)
  ret void
}
; END

; CHECK-LABEL: @literal: AddTid.
define amdgpu_cs void @literal() {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> <i32 0, i32 0, i32 64, i32 8388608>, i32 0, i32 0, i32 0)
  ret void
}
