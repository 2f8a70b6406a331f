; Each integer operation scans with its own identity and its own way to combine two values.
; RUN: %expect -mcpu=gfx942

; FOR space IN 1 3
; FOR op   | identity    | combine
;     add  | 0           | add i32
;     sub  | 0           | add i32
;     and  | -1          | and i32
;     or   | 0           | or i32
;     xor  | 0           | xor i32
;     min  | 2147483647  | call i32 @llvm.smin
;     max  | -2147483648 | call i32 @llvm.smax
;     umin | -1          | call i32 @llvm.umin
;     umax | 0           | call i32 @llvm.umax
; CHECK-LABEL: @used_$op$space: Scan.
; CHECK:       @llvm.amdgcn.set.inactive.i32(i32 %{{.*}}, i32 $identity)
; CHECK:       [[MOVED:%.*]] = call i32 @llvm.amdgcn.update.dpp
; CHECK:       = $combine{{.*}}[[MOVED]]
; CHECK:       atomicrmw $op ptr addrspace($space) {{.*}} !atomopt.combined
; CHECK:       @llvm.amdgcn.read{{(first)?}}lane
define amdgpu_cs i32 @used_$op$space(ptr addrspace($space) inreg %p, i32 %v) {
  %old = atomicrmw $op ptr addrspace($space) %p, i32 %v syncscope("agent") monotonic
  ret i32 %old
}

; CHECK-LABEL: @unused_$op$space: Reduction.
; CHECK:       [[MOVED:%.*]] = call i32 @llvm.amdgcn.update.dpp
; CHECK:       = $combine{{.*}}[[MOVED]]
; CHECK:       atomicrmw $op ptr addrspace($space) {{.*}} !atomopt.combined
; CHECK-NOT:   @llvm.amdgcn.read
; CHECK:       ret void
define amdgpu_cs void @unused_$op$space(ptr addrspace($space) inreg %p, i32 %v) {
  atomicrmw $op ptr addrspace($space) %p, i32 %v syncscope("agent") monotonic
  ret void
}
; END
; END
