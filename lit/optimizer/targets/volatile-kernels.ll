; Volatile, sequentially consistent atomics at a uniform address are rewritten and compile for every
; generation, and without a CPU.
; RUN: %expand > %t.in.ll
; DEFINE: %{cpu} =
; DEFINE: %{run} = %opt %{cpu} -passes=amdgpu-atomic-optimizer -S %t.in.ll -o %t.out.ll \
; DEFINE:   && FileCheck %t.in.ll < %t.out.ll && %llc %{cpu} -filetype=null %t.out.ll
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=tahiti
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=tonga
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx900
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx90a
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx942
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx950
; RUN: %if llvm-ge-20 %{ %{run} %}
; REDEFINE: %{cpu} = -mcpu=gfx1030
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx1100
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx1200
; RUN: %{run}
; REDEFINE: %{cpu} = -mcpu=gfx1250
; RUN: %if llvm-ge-22 %{ %{run} %}

; FOR op   | scope
;     add  |
;     sub  |
;     and  |
;     or   | syncscope("agent")
;     max  | syncscope("workgroup")
;     umax | syncscope("workgroup")
;     min  | syncscope("workgroup")
; FOR place  | index
;     base   | 0
;     offset | 9
;     far    | 70000
;     chosen | %index
; CHECK-LABEL: @$op.$place.unused(
; CHECK:       br i1
; CHECK:       atomicrmw volatile $op {{.*}} $scope seq_cst, {{.*}} !atomopt.combined
; CHECK-NOT:   atomicrmw
define amdgpu_kernel void @$op.$place.unused(ptr addrspace(1) %cells, i32 %amount, i64 %index) {
  %cell = getelementptr i32, ptr addrspace(1) %cells, i64 $index
  atomicrmw volatile $op ptr addrspace(1) %cell, i32 %amount $scope seq_cst
  ret void
}

; CHECK-LABEL: @$op.$place.used(
; CHECK:       atomicrmw volatile $op {{.*}} $scope seq_cst, {{.*}} !atomopt.combined
; CHECK-NOT:   atomicrmw
; CHECK:       @llvm.amdgcn.readfirstlane
define amdgpu_kernel void @$op.$place.used(ptr addrspace(1) %cells, i32 %amount, i64 %index, ptr addrspace(1) %out) {
  %cell = getelementptr i32, ptr addrspace(1) %cells, i64 $index
  %old = atomicrmw volatile $op ptr addrspace(1) %cell, i32 %amount $scope seq_cst
  store i32 %old, ptr addrspace(1) %out
  ret void
}
; END
; END
