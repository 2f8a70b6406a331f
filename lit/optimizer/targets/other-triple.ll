; Code for another target gets no change and no remark, while the same code for amdgcn does.
; RUN: %expect -mtriple=x86_64-unknown-linux-gnu --check-prefix=OTHER
; RUN: %expect -mtriple=r600-- --check-prefix=OTHER
; RUN: %expect -mcpu=gfx942

; CHECK:      @f: Count.
; OTHER:      @f: none.
; OTHER:      define
; OTHER-NEXT: atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
; OTHER-NEXT: ret void
@counter = addrspace(1) global i32 0

define void @f() {
  atomicrmw add ptr addrspace(1) @counter, i32 1 monotonic
  ret void
}
