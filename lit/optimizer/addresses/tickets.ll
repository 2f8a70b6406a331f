; The results of counting at one address differ from lane to lane, and ascend. So they are a slot
; for each lane, or come in runs that need no search for heavy keys.
; RUN: %expect -mcpu=gfx1100 --implicit-check-not=sbfe

; FOR name  | outcome    | step | index
;     slots | OwnAddress | 1    | add i32 %ticket, 1
;     words | Grouped    | 4    | lshr i32 %ticket, 5
; CHECK-LABEL: @$name: Count $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %counter, ptr addrspace(1) %p) {
  %ticket = atomicrmw add ptr addrspace(1) %counter, i32 $step monotonic
  %index = $index
  %cell = getelementptr i32, ptr addrspace(1) %p, i32 %index
  atomicrmw or ptr addrspace(1) %cell, i32 %ticket monotonic
  ret void
}
; END

; CHECK-LABEL: @last_to_arrive: Count OneLane.
define amdgpu_kernel void @last_to_arrive(ptr addrspace(1) %counter, ptr addrspace(1) %p, i32 %last) {
  %ticket = atomicrmw add ptr addrspace(1) %counter, i32 1 monotonic
  %is_last = icmp eq i32 %ticket, %last
  br i1 %is_last, label %then, label %done
then:
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br label %done
done:
  ret void
}
