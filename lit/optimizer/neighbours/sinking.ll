; A pack under a divergent branch moves to the join, where the wave is whole, if nothing on the way
; could tell. It then runs only if some lane took the branch.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @sinks: Packed x3.
; CHECK-NOT:   atomicrmw
; CHECK:       join:
; CHECK:       [[FLAG:%.*]] = phi i32 {{.*}}[ 0, %0 ]
; CHECK:       [[CAME:%.*]] = icmp ne i32 [[FLAG]], 0
; CHECK:       @llvm.amdgcn.ballot.i64(i1 [[CAME]])
; CHECK:       br i1
; CHECK:       atomicrmw add
; CHECK-LABEL: @fenced: Packed x3.
; CHECK:       atomicrmw add
; CHECK:       join:
; CHECK-NOT:   atomicrmw
; CHECK-LABEL: @read_back: Packed x3.
; CHECK:       atomicrmw add
; CHECK:       join:
; CHECK-NOT:   atomicrmw
; CHECK-LABEL: @pixel_shader: Packed x3.
; CHECK:       atomicrmw add
; CHECK:       join:
; CHECK-NOT:   atomicrmw

; FOR name         | stage | last
;     sinks        | cs    |
;     fenced       | cs    | fence release
;     read_back    | cs    | load i32, ptr addrspace(1) %p
;     pixel_shader | ps    |
define amdgpu_$stage void @$name(ptr addrspace(1) inreg %p, i32 %id, i1 %hit, i32 %v0, i32 %v1, i32 %v2) {
  br i1 %hit, label %then, label %join
then:
; FOR n IN 0 1 2
  %p$n = getelementptr i32, ptr addrspace(1) %p, i32 $n
  atomicrmw add ptr addrspace(1) %p$n, i32 %v$n monotonic
; END
  $last
  br label %join
join:
  ret void
}
; END
