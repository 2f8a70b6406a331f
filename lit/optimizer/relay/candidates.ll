; Only a kernel's unused relaxed atomic is relayed, if it would be a loop at one address for the workgroup.
; RUN: %expect -mcpu=gfx1100
; RUN: %opt -mcpu=gfx1100 -passes='atomopt<strategy=dpp>' -S %t.ll | not grep s.barrier
; RUN: sed s/amdhsa/mesa3d/ %t.ll | %opt -mcpu=gfx1100 -passes=atomopt -S | not grep s.barrier

target triple = "amdgcn-amd-amdhsa"

; FOR name        | outcome | index
;     by_group    | Relayed | call i32 @llvm.amdgcn.workgroup.id.y()
;     from_struct | Relayed | load i32, ptr addrspace(4) %arguments
;     from_memory | Count   | load i32, ptr addrspace(1) %p
;     by_wave     | Count   | call i32 @llvm.amdgcn.readfirstlane(i32 %id)
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, ptr addrspace(4) byref(i32) %arguments) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %index = $index
  %cell = getelementptr double, ptr addrspace(1) %p, i32 %index
  atomicrmw fadd ptr addrspace(1) %cell, double 1.0 monotonic
  ret void
}
; END

; FOR name     | attribute                            | atomic
;     native   | nounwind                             | add ptr addrspace(1) %p, i32 1 syncscope("agent") monotonic
;     ordered  | nounwind                             | fadd ptr addrspace(1) %p, double 1.0 release
;     volatile | nounwind                             | volatile fadd ptr addrspace(1) %p, double 1.0 monotonic
;     one_wave | "amdgpu-flat-work-group-size"="1,32" | fadd ptr addrspace(1) %p, double 1.0 monotonic
;     has_lds  | "amdgpu-lds-size"="16"               | fadd ptr addrspace(1) %p, double 1.0 monotonic
; CHECK-LABEL: @$name: Count.
define amdgpu_kernel void @$name(ptr addrspace(1) %p) $attribute {
  atomicrmw $atomic
  ret void
}
; END

; CHECK-LABEL: @used: Count.
define amdgpu_kernel void @used(ptr addrspace(1) %p, ptr addrspace(1) noalias %out) {
  %old = atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  store double %old, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: @callee: Count.
define void @callee() {
  atomicrmw fadd ptr addrspace(1) @total, double 1.0 monotonic
  ret void
}

@total = addrspace(1) global double 0.0
