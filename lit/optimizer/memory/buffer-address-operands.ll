; Each operand that addresses a buffer must be uniform for one lane to act for the wave.
; RUN: %expect -mcpu=gfx1100

; FOR name       | outcome     | address
;     uniform    | Count       | %b, i32 %u, i32 %u, i32 %u
;     index      | Grouped     | %b, i32 %x, i32 %u, i32 %u
;     offset     | Grouped     | %b, i32 %u, i32 %x, i32 %u
;     scalar     | Grouped     | %b, i32 %u, i32 %u, i32 %x
;     own_index  | OwnAddress  | %b, i32 %id, i32 0, i32 0
;     descriptor | WideAddress | %each, i32 %x, i32 0, i32 0
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs i32 @$name(<4 x i32> inreg %b, i32 inreg %u, i32 %id, i32 %x, <4 x i32> %each) {
  %old = call i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32 1, <4 x i32> $address, i32 0)
  ret i32 %old
}
; END
