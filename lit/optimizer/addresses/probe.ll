; A probe compares each lane's index, not its pointer, with its neighbour's. If it finds nothing the
; original atomic runs. Heavy keys are found by a hash, but not on LDS, where conflicts are cheap.
; RUN: %expect -mcpu=gfx942
; RUN: %expect -mcpu=gfx1100

; FOR space | hashes
;     1     | CHECK-DAG
;     3     | CHECK-NOT
; CHECK-LABEL: @space$space: Grouped.
; CHECK-DAG:   [[VALUE:%.*]] = freeze i32 %v
; CHECK-DAG:   [[KEY:%.*]] = freeze i32 %key
; CHECK:       [[BEFORE:%.*]] = call i32 @llvm.amdgcn.update.dpp.i32(i32 {{[^,]*}}, i32 [[KEY]],
; CHECK-NEXT:  icmp eq i32 [[BEFORE]], [[KEY]]
; CHECK-NEXT:  @llvm.amdgcn.ballot
; CHECK-NOT:   @llvm.amdgcn
; CHECK:       br i1
; $hashes:     mul i32 [[KEY]], -1640531527
; CHECK-DAG:   atomicrmw add ptr addrspace($space) %{{[^ ]+}}, i32 [[VALUE]] monotonic
define amdgpu_cs void @space$space(ptr addrspace($space) inreg %p, i32 %id, i32 %key, i32 %v) {
  %wide = zext i32 %key to i64
  %cell = getelementptr i32, ptr addrspace($space) %p, i64 %wide
  atomicrmw add ptr addrspace($space) %cell, i32 %v monotonic
  ret void
}
; END
