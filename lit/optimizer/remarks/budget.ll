; A function gains a bounded number of regions. One remark stands for all the atomics past that,
; and the next function starts afresh.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @thousand: Count x{{[0-9][0-9][0-9]}} Budget.
; CHECK:       atomicrmw add {{.*}} !atomopt.combined
; CHECK:       atomicrmw add ptr addrspace(1) %p, i32 1999 seq_cst, align 4{{$}}
; CHECK-NEXT:  ret void
define amdgpu_kernel void @thousand(ptr addrspace(1) %p) {
; FOR hundreds IN 0 1 2 3 4 5 6 7 8 9
; FOR tens IN 0 1 2 3 4 5 6 7 8 9
; FOR ones IN 0 1 2 3 4 5 6 7 8 9
  atomicrmw add ptr addrspace(1) %p, i32 1${hundreds}${tens}${ones} seq_cst
; END
; END
; END
  ret void
}

; CHECK-LABEL: @next: Count.
define amdgpu_kernel void @next(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 seq_cst
  ret void
}
