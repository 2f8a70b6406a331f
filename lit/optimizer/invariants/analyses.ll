; A function without atomics or lane intrinsics costs no analysis. A rewrite preserves the dominator
; tree, so that the next pass need not compute it.
; RUN: %expand | %opt -mcpu=gfx942 -passes='function(atomopt-fold-lanes,atomopt)' -debug-pass-manager \
; RUN:   -disable-output 2>&1 | FileCheck %s --check-prefix=IDLE --implicit-check-not='analysis: {{.*}} on idle'
; RUN: %expand | %opt -mcpu=gfx942 -passes='function(atomopt,require<domtree>)' -debug-pass-manager \
; RUN:   -disable-output 2>&1 | FileCheck %s --check-prefix=BUSY --implicit-check-not='analysis: DominatorTreeAnalysis on busy'

; IDLE: Running pass: AtomoptPass on idle
define amdgpu_kernel void @idle(ptr addrspace(1) %p) {
  store i32 1, ptr addrspace(1) %p
  ret void
}

; BUSY: Running pass: AtomoptPass on busy
; BUSY: Running analysis: DominatorTreeAnalysis on busy
; BUSY: Invalidating analysis: UniformityInfoAnalysis on busy
; BUSY: Running pass: RequireAnalysisPass<{{.*}} on busy
define amdgpu_kernel void @busy(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}
