; An atomic stays on its side of a demote or kill, and the next one asks again which lanes are live.
; RUN: %expect -mcpu=gfx1030

; FOR name IN wqm.demote kill
; CHECK-LABEL: @$name: Count x2.
; CHECK:       @llvm.amdgcn.live.mask()
; CHECK:       atomicrmw add
; CHECK:       call void @llvm.amdgcn.$name(
; CHECK:       @llvm.amdgcn.live.mask()
; CHECK:       @llvm.amdgcn.ballot
; CHECK:       atomicrmw add
define amdgpu_ps void @$name(ptr addrspace(1) inreg %p, i1 %keep) {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  call void @llvm.amdgcn.$name(i1 %keep)
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  ret void
}

; CHECK-LABEL: @loop_with_$name: Count.
define amdgpu_ps void @loop_with_$name(ptr addrspace(1) inreg %p, i32 %last) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %keep = icmp ne i32 %i, %last
  call void @llvm.amdgcn.$name(i1 %keep)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 8
  br i1 %more, label %loop, label %done
done:
  ret void
}
; END
