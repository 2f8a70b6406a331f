; Four shifts scan a row of 16 (row_shr:1 to 8 are 273 to 280). gfx8 and gfx9 carry into the next
; rows by row_bcast:15 and 31 (322, 323); later generations by permlanex16, and lane 31 in wave64.
; DEFINE: %{gfx9} = --check-prefixes=CHECK,BROADCAST,WAVE64 --implicit-check-not=permlane
; DEFINE: %{no-broadcast} = --implicit-check-not='i32 {{312|322|323}},'
; DEFINE: %{wave32} = --check-prefixes=CHECK,PERMLANE,WAVE32 %{no-broadcast}
; DEFINE: %{wave64} = -mattr=+wavefrontsize64 --check-prefixes=CHECK,PERMLANE,HALVES,WAVE64 %{no-broadcast}
; RUN: %expect -mcpu=tonga %{gfx9}
; RUN: %expect -mcpu=gfx900 %{gfx9}
; RUN: %expect -mcpu=gfx942 %{gfx9}
; RUN: %expect -mcpu=gfx1030 %{wave32}
; RUN: %expect -mcpu=gfx1030 %{wave64}
; RUN: %expect -mcpu=gfx1100 %{wave32}
; RUN: %expect -mcpu=gfx1100 %{wave64}
; RUN: %expect -mcpu=gfx1200 %{wave32}
; RUN: %expect -mcpu=gfx1200 %{wave64}
; RUN: %if llvm-ge-22 %{ %expect -mcpu=gfx1250 %{wave32} %}

; CHECK-LABEL: @scan: Scan.
; WAVE32:      @llvm.amdgcn.ballot.i32
; WAVE64:      @llvm.amdgcn.ballot.i64
; CHECK:       @llvm.amdgcn.set.inactive
; FOR shift IN 273 274 276 280
; CHECK:       @llvm.amdgcn.update.dpp.i32({{.*}}, i32 $shift, i32 15, i32 15,
; END
; BROADCAST:   @llvm.amdgcn.update.dpp.i32({{.*}}, i32 322, i32 10, i32 15,
; BROADCAST:   @llvm.amdgcn.update.dpp.i32({{.*}}, i32 323, i32 12, i32 15,
; PERMLANE:    @llvm.amdgcn.permlanex16{{.*}}, i32 -1, i32 -1,
; PERMLANE:    @llvm.amdgcn.update.dpp.i32({{.*}}, i32 228, i32 10, i32 15,
; HALVES:      @llvm.amdgcn.readlane{{.*}}, i32 31)
; HALVES:      @llvm.amdgcn.update.dpp.i32({{.*}}, i32 228, i32 12, i32 15,
; WAVE32:      @llvm.amdgcn.readlane{{.*}}, i32 31)
; WAVE64:      @llvm.amdgcn.readlane{{.*}}, i32 63)
; CHECK:       @llvm.amdgcn.strict.wwm
; CHECK:       atomicrmw add
define amdgpu_cs i32 @scan(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}
