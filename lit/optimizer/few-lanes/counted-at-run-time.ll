; Where data decides how many lanes arrive, a scan runs only if enough do. Otherwise each lane does
; its own atomic.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @f: Reduction.
; CHECK:       [[VALUE:%.*]] = freeze i32 %v
; CHECK:       @llvm.ctpop
; CHECK-NOT:   @llvm.amdgcn.update.dpp
; CHECK:       [[ALL:%.*]] = call i64 @llvm.amdgcn.ballot.i64(i1 true)
; CHECK-NEXT:  br i1
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       [[LANES:%.*]] = phi i64 {{.*}}, [ [[ALL]], %then ]
; CHECK-NEXT:  [[TOTAL:%.*]] = phi i32 {{.*}}, [ [[VALUE]], %then ]
; CHECK-NEXT:  @llvm.amdgcn.inverse.ballot.i64(i64 [[LANES]])
; CHECK:       atomicrmw add ptr addrspace(3) %{{[^ ]+}}, i32 [[TOTAL]] monotonic
define amdgpu_cs void @f(ptr addrspace(3) inreg %p, i32 %id, i32 %v, i1 %hit) {
  br i1 %hit, label %then, label %done
then:
  atomicrmw add ptr addrspace(3) %p, i32 %v monotonic
  br label %done
done:
  ret void
}
