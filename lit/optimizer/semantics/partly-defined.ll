; LLVM calls `phi [uniform, undef]` uniform, but the lanes that came the other way do not have it.
; No lane may use it on behalf of another.
; RUN: %expect -mcpu=gfx942 -passes=atomopt-fold-lanes,atomopt

; CHECK-LABEL: @chosen: Reduction.
; CHECK-LABEL: @fetched: none.
; CHECK:       call i32 @llvm.amdgcn.readlane{{.*}}(i32 %some, i32 %lane)

; FOR name    | use
;     chosen  | atomicrmw add ptr addrspace(1) %p, i32 %either monotonic
;     fetched | call i32 @llvm.amdgcn.readlane(i32 %some, i32 %lane)
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 inreg %lane, i32 %id, i1 %hit) {
entry:
  br i1 %hit, label %then, label %join
then:
  %loaded = load i32, ptr addrspace(1) %p
  br label %join
join:
  %some = phi i32 [ %loaded, %then ], [ undef, %entry ]
  %either = select i1 %hit, i32 %some, i32 0
  $use
  ret void
}
; END
