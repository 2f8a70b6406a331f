; One thread has nothing to combine.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: OneLane.
define amdgpu_kernel void @k(ptr addrspace(1) %p, ptr addrspace(1) %in) !reqd_work_group_size !0 {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %a = getelementptr i32, ptr addrspace(1) %in, i32 %t
  %v = load i32, ptr addrspace(1) %a
  %c = icmp eq i32 %t, 0
  br i1 %c, label %one, label %end
one:
  %r = atomicrmw add ptr addrspace(1) %p, i32 %v syncscope("agent") monotonic
  br label %end
end:
  ret void
}

!0 = !{i32 256, i32 1, i32 1}
