; How an index is computed decides how lanes are grouped, with the result used or not.
; RUN: %expect -mcpu=gfx942
; RUN: %expect -mcpu=gfx1100

; FOR use    | result
;     used   | %old
;     unused | 0
; FOR name         | outcome    | index
;     own          | OwnAddress | add i32 %id, %u
;     strided      | OwnAddress | mul i32 %id, 3
;     reversed     | OwnAddress | sub i32 %u, %id
;     lane         | OwnAddress | call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
;     own_in_wave  | OwnAddress | and i32 %id, 63
;     pairs        | FewLanes   | lshr i32 %id, 1
;     rows         | Segments   | lshr i32 %id, 4
;     odd_rows     | Segments   | udiv i32 %id, 24
;     whole_waves  | Segments   | udiv i32 %id, 64
;     channels     | Segments   | and i32 %id, 1
;     odd_channels | Matched    | urem i32 %id, 3
;     few_bits     | Matched    | and i32 %key, 3
;     two_cells    | Matched    | select i1 %which, i32 %u, i32 0
;     any_rows     | Grouped    | udiv i32 %id, %u
;     any_channels | Grouped    | urem i32 %id, %u
;     histogram    | Grouped    | and i32 %key, 255
;     scatter      | Grouped    | add i32 %key, %u
; CHECK-LABEL: @$name.$use: $outcome.
define amdgpu_cs i32 @$name.$use(ptr addrspace(1) inreg %p, i32 inreg %u, i32 %id, i32 %key, i1 %which, i32 %v) {
  %index = $index
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %index
  %old = atomicrmw add ptr addrspace(1) %cell, i32 %v syncscope("agent") monotonic
  ret i32 $result
}
; END
; END
