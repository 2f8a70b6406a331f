; One instruction cannot stand for atomics that differ in more than address and value.
; RUN: %expect -mcpu=gfx942

; FOR name      | outcome      | second
;     alike     | Packed x2    | add ptr addrspace(1) %q, i32 %w monotonic
;     operation | Reduction x2 | or ptr addrspace(1) %q, i32 %w monotonic
;     width     | Reduction x2 | add ptr addrspace(1) %q, i64 %wide monotonic
;     space     | Reduction x2 | add ptr addrspace(3) %lds, i32 %w monotonic
;     scope     | Reduction x2 | add ptr addrspace(1) %q, i32 %w syncscope("agent") monotonic
;     ordering  | Reduction x2 | add ptr addrspace(1) %q, i32 %w release
;     volatile  | Reduction x2 | volatile add ptr addrspace(1) %q, i32 %w monotonic
;     metadata  | Reduction x2 | add ptr addrspace(1) %q, i32 %w monotonic, !amdgpu.no.remote.memory !{}
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, ptr addrspace(3) inreg %lds, i32 %v, i32 %w, i64 %wide) {
  %q = getelementptr i64, ptr addrspace(1) %p, i32 1
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  atomicrmw $second
  ret void
}
; END

; CHECK-LABEL: @used: Reduction Scan.
define amdgpu_cs i32 @used(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q, i32 %v, i32 %w) {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  %old = atomicrmw add ptr addrspace(1) %q, i32 %w monotonic
  ret i32 %old
}

; CHECK-LABEL: @descriptors: Reduction x2.
define amdgpu_cs void @descriptors(<4 x i32> inreg %a, <4 x i32> inreg %b, i32 %v, i32 %w) {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %v, <4 x i32> %a, i32 0, i32 0, i32 0)
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %w, <4 x i32> %b, i32 4, i32 0, i32 0)
  ret void
}
