; ds.bpermute from a uniform lane is a readlane of a quarter of that address, modulo the wave's size.
; Its result is then uniform, and folds on.
; RUN: %expect -mcpu=gfx942 -passes=atomopt-fold-lanes --check-prefixes=CHECK,WAVE64
; RUN: %expect -mcpu=gfx1100 -passes=atomopt-fold-lanes --check-prefixes=CHECK,WAVE32

; CHECK-LABEL: @wraps: none.
; WAVE64:      @llvm.amdgcn.readlane{{.*}}(i32 %x, i32 39)
; WAVE32:      @llvm.amdgcn.readlane{{.*}}(i32 %x, i32 7)
define amdgpu_cs i32 @wraps(i32 %x) {
  %moved = call i32 @llvm.amdgcn.ds.bpermute(i32 413, i32 %x)
  ret i32 %moved
}

; CHECK-LABEL: @twice: none.
; CHECK:       [[READ:%.*]] = call i32 @llvm.amdgcn.readlane
; CHECK-NEXT:  ret i32 [[READ]]
define amdgpu_cs i32 @twice(i32 inreg %u, i32 %x) {
  %once = call i32 @llvm.amdgcn.ds.bpermute(i32 %u, i32 %x)
  %again = call i32 @llvm.amdgcn.ds.bpermute(i32 %x, i32 %once)
  ret i32 %again
}
