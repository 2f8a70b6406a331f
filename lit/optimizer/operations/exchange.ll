; Of a wave's exchanges only the last reaches memory; each lane gets the value of the one before.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @used: Chain.
; CHECK:       @llvm.amdgcn.ds.bpermute
; CHECK:       atomicrmw xchg {{.*}} !atomopt.combined
define amdgpu_cs i32 @used(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw xchg ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

; CHECK-LABEL: @unused: Count.
; CHECK-NOT:   {{dpp|bpermute}}
; CHECK:       br i1
; CHECK:       atomicrmw xchg {{.*}} !atomopt.combined
define amdgpu_cs void @unused(ptr addrspace(1) inreg %p, float %v) {
  atomicrmw xchg ptr addrspace(1) %p, float %v monotonic
  ret void
}
