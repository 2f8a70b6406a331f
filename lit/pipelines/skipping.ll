; The pass sees an optnone function and reports on it, and still obeys -opt-bisect-limit.
; RUN: %opt -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 -passes=atomopt -pass-remarks=atomopt \
; RUN:   -pass-remarks-missed=atomopt -opt-bisect-limit=2 -disable-output %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=remark

; CHECK: remark: {{.*}}left alone{{.*}}optnone
define amdgpu_kernel void @unoptimized(ptr addrspace(1) %total) noinline optnone {
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
  ret void
}

; CHECK: BISECT: running pass (2) AtomoptPass on below_the_limit
; CHECK: remark: {{.*}}rewritten
define amdgpu_kernel void @below_the_limit(ptr addrspace(1) %total) {
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
  ret void
}

; CHECK: BISECT: NOT running pass (3) AtomoptPass on past_the_limit
define amdgpu_kernel void @past_the_limit(ptr addrspace(1) %total) {
  %old = atomicrmw add ptr addrspace(1) %total, i32 1 monotonic
  ret void
}
