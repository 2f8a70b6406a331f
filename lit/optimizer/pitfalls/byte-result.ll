; The result of a byte atomic crosses lanes in a form that every back end selects.
; RUN: %expect -mcpu=gfx942
; RUN: %llc -mcpu=gfx942 -filetype=null %t.out

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: Count.
; CHECK:       call i32 @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %out, i8 %v) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %r = atomicrmw add ptr addrspace(1) %p, i8 %v syncscope("agent") monotonic
  %o = getelementptr i8, ptr addrspace(1) %out, i32 %t
  store i8 %r, ptr addrspace(1) %o
  ret void
}
