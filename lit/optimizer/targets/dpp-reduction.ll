; A reduction takes four steps within a row, and crosses rows in each generation's way.
; DEFINE: %{gfx9} = --check-prefixes=CHECK,BROADCAST --implicit-check-not=permlane
; DEFINE: %{wave32} = --check-prefixes=CHECK,WITHIN-ROWS --implicit-check-not='i32 {{322|323}},'
; DEFINE: %{wave64} = -mattr=+wavefrontsize64 %{wave32} --check-prefixes=HALVES
; RUN: %expect -mcpu=tonga %{gfx9}
; RUN: %expect -mcpu=gfx90a %{gfx9}
; RUN: %expect -mcpu=gfx1010 %{wave32}
; RUN: %expect -mcpu=gfx1030 %{wave64}
; RUN: %expect -mcpu=gfx1100 %{wave32}
; RUN: %expect -mcpu=gfx1100 %{wave64}
; RUN: %expect -mcpu=gfx1200 %{wave32}
; RUN: %expect -mcpu=gfx1200 %{wave64}
; RUN: %if llvm-ge-22 %{ %expect -mcpu=gfx1250 %{wave32} %}

; CHECK-LABEL:   @reduce: Reduction.
; CHECK:         @llvm.amdgcn.set.inactive
; CHECK-COUNT-4: @llvm.amdgcn.update.dpp
; BROADCAST:     @llvm.amdgcn.update.dpp.i32({{.*}}, i32 322,
; BROADCAST:     @llvm.amdgcn.update.dpp.i32({{.*}}, i32 323,
; BROADCAST:     @llvm.amdgcn.readlane{{.*}}, i32 63)
; WITHIN-ROWS:   @llvm.amdgcn.{{permlanex16|readlane}}
; HALVES:        @llvm.amdgcn.readlane{{.*}}, i32 {{3[2-9]|[4-6][0-9]}})
; CHECK:         @llvm.amdgcn.strict.wwm
; CHECK:         atomicrmw add
define amdgpu_cs void @reduce(ptr addrspace(1) inreg %p, i32 %v) {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
