; The scan, the election and the fences survive default<O3>, and compile afterwards.
; RUN: %expand | %opt -mcpu=gfx1100 -passes=atomopt | opt -passes='default<O3>' -S -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %llc -mcpu=gfx1100 -filetype=null %t.ll

; CHECK-LABEL: @scan(
; CHECK:       fence syncscope("wavefront") release
; CHECK:       @llvm.amdgcn.set.inactive
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       @llvm.amdgcn.strict.wwm
; CHECK:       br i1
; CHECK:       atomicrmw add
; CHECK:       fence syncscope("wavefront") acquire
define amdgpu_kernel void @scan(ptr addrspace(1) %p, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %p, i32 %id acq_rel
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %old, ptr addrspace(1) %slot
  ret void
}

; CHECK-LABEL: @probe(
; CHECK:       @llvm.amdgcn.update.dpp
; CHECK:       @llvm.amdgcn.ballot
; CHECK:       br i1
; CHECK:       atomicrmw add
define amdgpu_cs void @probe(i32 %id, ptr addrspace(1) %p, i32 %v) {
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
