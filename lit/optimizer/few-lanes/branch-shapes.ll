; A guard holds for every block that it dominates, and no longer after the join.
; RUN: %expect -mcpu=gfx942

; CHECK-LABEL: @early_return: OneLane.
define amdgpu_cs void @early_return(ptr addrspace(1) inreg %p, i32 %id, i1 %data) {
  %other = icmp ne i32 %id, 0
  br i1 %other, label %done, label %outer
outer:
  br i1 %data, label %inner, label %done
inner:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %done
done:
  ret void
}

; CHECK-LABEL: @switch: OneLane Count x2.
define amdgpu_cs void @switch(ptr addrspace(1) inreg %p, i32 %id) {
  switch i32 %id, label %others [ i32 3, label %third ]
third:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %join
others:
  atomicrmw add ptr addrspace(1) %p, i32 2 monotonic
  br label %join
join:
  atomicrmw add ptr addrspace(1) %p, i32 3 monotonic
  ret void
}

; CHECK-LABEL: @second_way_in: Count.
define amdgpu_cs void @second_way_in(ptr addrspace(1) inreg %p, i32 %id, i1 %data) {
  %first = icmp eq i32 %id, 0
  br i1 %first, label %then, label %retry
retry:
  br i1 %data, label %then, label %done
then:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %done
done:
  ret void
}
