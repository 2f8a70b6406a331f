; Dead code is left alone. In an irreducible cycle an atomic is combined where it stands.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @dead: Unreachable.
define amdgpu_kernel void @dead(ptr addrspace(1) %p) {
  ret void
nowhere:
  %old = atomicrmw add ptr addrspace(1) %p, i32 %old monotonic
  br label %nowhere
}

; CHECK-LABEL: @irreducible: Count.
; CHECK:       atomicrmw add {{.*}} !atomopt.combined
; CHECK:       right:
define amdgpu_kernel void @irreducible(ptr addrspace(1) %p, i1 %a, i1 %b) mustprogress {
  br i1 %a, label %left, label %right
left:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %right
right:
  br i1 %b, label %left, label %done
done:
  ret void
}
