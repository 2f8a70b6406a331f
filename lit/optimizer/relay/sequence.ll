; Where the back end would loop, each wave posts its total in LDS, and one thread adds them in turn.
; RUN: %expect -mcpu=gfx1100
; RUN: %llc -mcpu=gfx1100 < %t.out | FileCheck %s --check-prefix=ISA

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @sum: Relayed.
; CHECK-NOT:   memory(argmem
; CHECK:       store atomic i32 0, ptr addrspace(3)
; CHECK-NEXT:  fence syncscope("workgroup") release
; CHECK-NEXT:  @llvm.amdgcn.s.barrier()
; CHECK-NEXT:  fence syncscope("workgroup") acquire
; CHECK:       [[TICKET:%[0-9]+]] = atomicrmw add ptr addrspace(3) {{.*}}, i32 1 monotonic
; CHECK:       store atomic i64 {{.*}}, ptr addrspace(3)
; CHECK-NEXT:  icmp uge i32 [[TICKET]], 8
; CHECK:       atomicrmw fadd ptr addrspace(1)
; CHECK:       fence syncscope("workgroup") release
; CHECK-NEXT:  @llvm.amdgcn.s.barrier()
; CHECK-NEXT:  fence syncscope("workgroup") acquire
; CHECK:       load atomic i64, ptr addrspace(1) %p syncscope("agent") monotonic
; CHECK:       fadd double
; CHECK:       cmpxchg ptr addrspace(1) %p, {{.*}} syncscope("agent") monotonic monotonic, align 8, {{.*}}!amdgpu.no.remote.memory
; ISA-LABEL:   .amdhsa_kernel sum
; ISA-NEXT:    .amdhsa_group_segment_fixed_size 80
define amdgpu_kernel void @sum(ptr addrspace(1) %p) memory(argmem: readwrite) "amdgpu-flat-work-group-size"="1,256" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = uitofp i32 %id to double
  atomicrmw fadd ptr addrspace(1) %p, double %v syncscope("agent") monotonic, !amdgpu.no.remote.memory !{}
  ret void
}

; Neighbours share the ticket. What does not round is folded first, and stays the atomic that it was.
; CHECK-LABEL: @neighbours: Relayed x2.
; CHECK:       atomicrmw add ptr addrspace(3)
; CHECK-NOT:   atomicrmw add ptr addrspace(3)
; CHECK:       @llvm.amdgcn.s.barrier()
; CHECK:       cmpxchg
; CHECK-NOT:   cmpxchg
; CHECK:       atomicrmw add ptr addrspace(1)
; ISA-LABEL:   .amdhsa_kernel neighbours
; ISA-NEXT:    .amdhsa_group_segment_fixed_size 536
define amdgpu_kernel void @neighbours(ptr addrspace(1) %p, ptr addrspace(1) %count) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %v = uitofp i32 %id to double
  atomicrmw fadd ptr addrspace(1) %p, double %v syncscope("agent") monotonic
  atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  ret void
}
