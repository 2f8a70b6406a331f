; Every lane loads %after again after an acquiring atomic, also once the optimiser has run.
; Another wave waits for every ack, writes the data, and then sets bit 0 of the flag.
; RUN: %expect -mcpu=gfx942
; RUN: opt -passes='default<O3>' -S %t.out | FileCheck %s --check-prefix=RELOAD
; RUN: %llc -mcpu=gfx942 -O3 < %t.out | FileCheck %s --check-prefix=ISA

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @f: Count.
; RELOAD:      atomicrmw add
; RELOAD:      fence syncscope("wavefront") acquire
; RELOAD-NOT:  br
; RELOAD:      %after = load
; ISA:         global_atomic_add
; ISA:         s_or_b64 exec
; ISA:         global_load_dword
define amdgpu_kernel void @f(ptr addrspace(1) %flag, ptr addrspace(1) %box, ptr addrspace(1) %o) {
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %g = getelementptr i32, ptr addrspace(1) %o, i32 %tid
  %data = getelementptr {i32,i32}, ptr addrspace(1) %box, i32 %tid
  %ack = getelementptr i8, ptr addrspace(1) %data, i32 4
  %before = load i32, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %ack syncscope("agent") release, align 4
  %r = atomicrmw add ptr addrspace(1) %flag, i32 2 syncscope("agent") acquire
  %after = load i32, ptr addrspace(1) %data
  %ready = trunc i32 %r to i1
  %diff = sub i32 %after, %before
  %s = select i1 %ready, i32 %diff, i32 -1
  store i32 %s, ptr addrspace(1) %g
  ret void
}
