; gfx6 and gfx7 have neither DPP nor ds.bpermute, and without a CPU nothing may be assumed.
; DEFINE: %{plain} = --implicit-check-not='{{dpp|bpermute|permlane}}'
; RUN: %expect -mcpu=tahiti %{plain}
; RUN: %expect -mcpu=hawaii %{plain}
; RUN: %expect %{plain} --check-prefixes=CHECK,ANY-SIZE

; CHECK-LABEL: @per_lane: Iterative.
; ANY-SIZE:    @llvm.amdgcn.wavefrontsize
; CHECK:       @llvm.cttz.i64
; CHECK-DAG:   @llvm.amdgcn.writelane
; CHECK-DAG:   @llvm.amdgcn.readlane
; CHECK:       atomicrmw add
define amdgpu_cs i32 @per_lane(ptr addrspace(1) inreg %p, i32 %v) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret i32 %old
}

; CHECK-LABEL: @uniform: Count.
; CHECK:       @llvm.ctpop.i64
define amdgpu_cs void @uniform(ptr addrspace(1) inreg %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @scattered: NoGrouping.
define amdgpu_cs void @scattered(i32 %id, ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
