; The low word of the merged value is all ones, and the back end learns that only when it has read a lane.
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @k(ptr addrspace(1) inreg %flags, i32 inreg %trips, i32 %id) {
entry:
  %wide = zext i32 %id to i64
  %value = shl i64 %wide, 60
  br label %loop
loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw or ptr addrspace(1) %flags, i64 u0x0fffffffffffffff syncscope("agent") monotonic
  atomicrmw or ptr addrspace(1) %flags, i64 %value syncscope("agent") monotonic
  fence syncscope("wavefront") release
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %trips
  br i1 %more, label %loop, label %done
done:
  ret void
}
