; A volatile atomic at a uniform address becomes one volatile atomic, unless `volatile=keep`.
; Nothing else touches it.
; RUN: %expect -mcpu=gfx942 --check-prefixes=CHECK,COMBINE
; RUN: %expect -mcpu=gfx942 -passes='atomopt<volatile=combine>' --check-prefixes=CHECK,COMBINE
; RUN: %expect -mcpu=gfx942 -passes='atomopt<volatile=keep>' --check-prefixes=CHECK,KEEP

; KEEP-LABEL:      @twice: Volatile x2.
; COMBINE-LABEL:   @twice: Count x2.
; COMBINE-COUNT-2: atomicrmw volatile add
; COMBINE-NOT:     atomicrmw
define amdgpu_cs void @twice(ptr addrspace(1) inreg %p) {
  atomicrmw volatile add ptr addrspace(1) %p, i32 1 monotonic
  atomicrmw volatile add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; KEEP-LABEL:    @cache_policy: Volatile.
; COMBINE-LABEL: @cache_policy: Count.
; COMBINE:       @llvm.amdgcn.raw.buffer.atomic.add.i32({{.*}}, i32 -2147483648)
define amdgpu_cs void @cache_policy(<4 x i32> inreg %b) {
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %b, i32 0, i32 0, i32 -2147483648)
  ret void
}

; CHECK-LABEL: @scattered: Volatile.
define amdgpu_cs void @scattered(i32 %id, ptr addrspace(1) %p) {
  atomicrmw volatile add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
