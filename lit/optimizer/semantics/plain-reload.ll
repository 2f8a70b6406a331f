; A lane that skips the atomic must not be served an earlier load of the same object, be the atomic
; the first of its neighbours or not.
; RUN: %expect -mcpu=gfx942
; RUN: opt -passes='default<O3>' -mcpu=gfx942 -S %t.out | FileCheck %s --check-prefix=LATER

; CHECK-LABEL: @reloads: Count x2.
; LATER:       fence syncscope("wavefront") acquire
; LATER-NEXT:  %after = load i32
define amdgpu_cs i32 @reloads(ptr addrspace(1) noalias inreg %p, ptr addrspace(3) inreg %q) {
  %before = load i32, ptr addrspace(1) %p
  atomicrmw add ptr addrspace(3) %q, i32 1 monotonic
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %after = load i32, ptr addrspace(1) %p
  %growth = sub i32 %after, %before
  ret i32 %growth
}

; CHECK-LABEL: @loads_another: Count.
; CHECK-NOT:   fence
define amdgpu_cs i32 @loads_another(ptr addrspace(1) inreg %p, ptr addrspace(1) inreg %q) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %other = load i32, ptr addrspace(1) %q
  ret i32 %other
}
