; Moving a uniform value between lanes gives that value.
; RUN: %expect -mcpu=gfx1100 -mattr=+wavefrontsize64 -passes=atomopt-fold-lanes

; FOR name          | before  | after
;     readfirstlane |         |
;     permlane64    |         |
;     readlane      |         | , i32 %u
;     ds.bpermute   | i32 %x, |
; CHECK-LABEL: @uniform.$name: none.
; CHECK-NOT:   call
; CHECK:       ret i32 %loaded
define amdgpu_cs i32 @uniform.$name(ptr addrspace(4) inreg %p, i32 inreg %u, i32 %x) {
  %loaded = load i32, ptr addrspace(4) %p
  %moved = call i32 @llvm.amdgcn.$name($before i32 %loaded$after)
  ret i32 %moved
}

; CHECK-LABEL: @divergent.$name: none.
; CHECK:       %moved = call i32 @llvm.amdgcn.$name
; CHECK-NEXT:  ret i32 %moved
define amdgpu_cs i32 @divergent.$name(i32 inreg %u, i32 %x) {
  %moved = call i32 @llvm.amdgcn.$name($before i32 %x$after)
  ret i32 %moved
}
; END
