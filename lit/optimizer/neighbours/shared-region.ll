; Neighbours share one election and one region, and equal values share one scan.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=set.inactive --implicit-check-not=atomicrmw

; CHECK-LABEL: @one_region: Count x2.
; CHECK:       br i1
; CHECK-NOT:   br
; CHECK:       atomicrmw add
; CHECK-NOT:   br
; CHECK:       atomicrmw sub
define amdgpu_cs i32 @one_region(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %q) {
  %a = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %b = atomicrmw sub ptr addrspace(3) %q, i32 2 monotonic
  %both = xor i32 %a, %b
  ret i32 %both
}

; CHECK-LABEL: @one_scan: Reduction x2.
; CHECK:       @llvm.amdgcn.set.inactive
; CHECK:       atomicrmw add
; CHECK-NOT:   br
; CHECK:       atomicrmw sub
define amdgpu_cs void @one_scan(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %q, i32 %v) {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  atomicrmw sub ptr addrspace(3) %q, i32 %v monotonic
  ret void
}

; CHECK-LABEL: @result_feeds_neighbour: Count Reduction.
; CHECK:       atomicrmw add
; CHECK:       @llvm.amdgcn.set.inactive
; CHECK:       atomicrmw sub
define amdgpu_cs void @result_feeds_neighbour(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %q) {
  %a = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  atomicrmw sub ptr addrspace(3) %q, i32 %a monotonic
  ret void
}
