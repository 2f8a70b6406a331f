; Before LLVM 20 the back end may move a kernel's variable to LDS, where no test finds it private.
; RUN: %expect -mcpu=gfx942 --check-prefix=%if llvm-ge-20 %{NEW%} %else %{OLD%}

; NEW-LABEL: @f: Count.
; NEW:       @llvm.amdgcn.is.private
; OLD-LABEL: @f: Private.
define amdgpu_kernel void @f(ptr %other, i1 %own) {
  %variable = alloca [4 x i32], addrspace(5)
  %flat = addrspacecast ptr addrspace(5) %variable to ptr
  %p = select i1 %own, ptr %flat, ptr %other
  atomicrmw add ptr %p, i32 1 monotonic
  ret void
}
