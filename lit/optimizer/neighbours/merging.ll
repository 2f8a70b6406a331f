; Like atomics on one address become one, unless the first may not move past what stands between.
; RUN: %expect -mcpu=gfx942

declare void @unknown()

; FOR name        | between
;     arithmetic  | mul i32 %v, %v
;     other_cell  | store i32 0, ptr addrspace(1) %next
;     other_space | load i32, ptr addrspace(3) %lds
; CHECK-LABEL: @$name: Count Merged.
; CHECK:       atomicrmw add
; CHECK-NOT:   atomicrmw
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, ptr addrspace(3) %lds, i32 %v) {
  %next = getelementptr i32, ptr addrspace(1) %p, i32 1
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  $between
  atomicrmw add ptr addrspace(1) %p, i32 2 monotonic
  ret void
}
; END

; FOR name           | between
;     fence          | fence syncscope("workgroup") release
;     barrier        | call void @llvm.amdgcn.s.barrier()
;     call           | call void @unknown()
;     assembly       | call void asm sideeffect "s_nop 0", ""()
;     volatile       | load volatile i32, ptr addrspace(3) %lds
;     atomic_load    | load atomic i32, ptr addrspace(3) %lds monotonic, align 4
;     atomic_store   | store atomic i32 0, ptr addrspace(3) %lds monotonic, align 4
;     aliasing_load  | load i32, ptr addrspace(1) %other
;     aliasing_store | store i32 0, ptr addrspace(1) %other
; CHECK-LABEL: @$name: Count x2.
; CHECK:       atomicrmw add
; CHECK:       $between
; CHECK:       atomicrmw add
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, ptr addrspace(1) %other, ptr addrspace(3) %lds) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  $between
  atomicrmw add ptr addrspace(1) %p, i32 2 monotonic
  ret void
}
; END

; CHECK-LABEL: @another_operation_between: Count x3.
; CHECK:       atomicrmw add
; CHECK:       atomicrmw and
; CHECK:       atomicrmw add
define amdgpu_cs void @another_operation_between(ptr addrspace(1) inreg %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  atomicrmw and ptr addrspace(1) %p, i32 6 monotonic
  atomicrmw add ptr addrspace(1) %p, i32 2 monotonic
  ret void
}

; CHECK-LABEL: @result_used: Count x2.
define amdgpu_cs i32 @result_used(ptr addrspace(1) inreg %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %old = atomicrmw add ptr addrspace(1) %p, i32 2 monotonic
  ret i32 %old
}
