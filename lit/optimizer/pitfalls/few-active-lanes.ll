; The front end expects two active lanes, which cost LDS less than a scan.
; RUN: %expect -mcpu=gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @k: FewLanes.
define amdgpu_kernel void @k(ptr addrspace(3) %p, ptr addrspace(1) %out) {
  %t = call i32 @llvm.amdgcn.workitem.id.x()
  %m = and i32 %t, 15
  %c = icmp eq i32 %m, 5
  br i1 %c, label %few, label %end
few:
  %r = atomicrmw add ptr addrspace(3) %p, i32 %t syncscope("workgroup") monotonic, !amdgpu.expected.active.lanes !0
  %o = getelementptr i32, ptr addrspace(1) %out, i32 %t
  store i32 %r, ptr addrspace(1) %o
  br label %end
end:
  ret void
}

!0 = !{i32 2}
