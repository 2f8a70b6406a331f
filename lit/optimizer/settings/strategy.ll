; `strategy` picks the scan. Left to itself, the pass avoids whole-wave mode in a function that is
; not an entry point, which would save that mode's registers on every call.
; RUN: %expect -mcpu=gfx942 --check-prefixes=DPP,AUTO
; RUN: %expect -mcpu=gfx942 -passes='atomopt<strategy=auto>' --check-prefixes=DPP,AUTO
; RUN: %expect -mcpu=gfx942 -passes='atomopt<strategy=dpp>' --check-prefixes=DPP,FORCED
; RUN: %expect -mcpu=tahiti -passes='atomopt<strategy=dpp>' --check-prefix=LOOP
; RUN: %expect -mcpu=gfx942 -passes='atomopt<strategy=iterative>' --check-prefix=LOOP --implicit-check-not=update.dpp
; RUN: %expect -mcpu=gfx942 -passes='atomopt<strategy=none>' --check-prefix=NONE

@total = addrspace(1) global i32 0

; DPP-LABEL:  @kernel: Reduction.
; DPP:        @llvm.amdgcn.update.dpp
; LOOP-LABEL: @kernel: Iterative.
; LOOP:       @llvm.cttz
; LOOP:       @llvm.amdgcn.readlane
; NONE-LABEL: @kernel: Disabled.
define amdgpu_kernel void @kernel() {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  atomicrmw add ptr addrspace(1) @total, i32 %id monotonic
  ret void
}

; DPP-LABEL:  @callee: Reduction.
; AUTO-NOT:   @llvm.amdgcn.strict.wwm
; FORCED:     @llvm.amdgcn.strict.wwm
; LOOP-LABEL: @callee: Iterative.
; NONE-LABEL: @callee: Disabled.
define void @callee(i32 %v) {
  atomicrmw add ptr addrspace(1) @total, i32 %v monotonic
  ret void
}
