; Even a relaxed atomic is ordered with its thread's `unordered` loads. A lane that skips the atomic
; must not be served the earlier load.
; RUN: %expect -mcpu=gfx942
; RUN: opt -passes='default<O3>' -mcpu=gfx942 -S %t.out | FileCheck %s --check-prefix=LATER

; CHECK-LABEL: @f: Count.
; CHECK:       fence syncscope("wavefront") release
; CHECK:       atomicrmw add
; CHECK:       fence syncscope("wavefront") acquire

; LATER:      fence syncscope("wavefront") acquire
; LATER-NEXT: %after = load atomic
define amdgpu_cs i32 @f(ptr addrspace(1) inreg %p) {
  %before = load atomic i32, ptr addrspace(1) %p unordered, align 4
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %after = load atomic i32, ptr addrspace(1) %p unordered, align 4
  %growth = sub i32 %after, %before
  ret i32 %growth
}
