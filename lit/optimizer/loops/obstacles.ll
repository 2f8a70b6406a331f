; An atomic stays in its loop if anything there could notice that it is late.
; RUN: %expect -mcpu=gfx942

declare void @unknown()

; FOR name           | outcome        | other
;     other_space    | Accumulated    | load i32, ptr addrspace(3) %lds
;     noalias        | Accumulated    | store i32 %i, ptr addrspace(1) %apart
;     aliasing_load  | Count          | load i32, ptr addrspace(1) %near
;     aliasing_store | Count          | store i32 %i, ptr addrspace(1) %near
;     fence          | Count          | fence release
;     barrier        | Count          | call void @llvm.amdgcn.s.barrier()
;     call           | Count          | call void @unknown()
;     volatile       | Count          | load volatile i32, ptr addrspace(3) %lds
;     polling        | Count          | load atomic i32, ptr addrspace(1) %apart monotonic, align 4
;     signalling     | Count          | store atomic i32 1, ptr addrspace(1) %apart monotonic, align 4
;     other_operator | Count x2       | atomicrmw and ptr addrspace(1) %near, i32 6 monotonic
;     same_operator  | Accumulated x2 | atomicrmw add ptr addrspace(1) %near, i32 6 monotonic
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, ptr addrspace(1) %near, ptr addrspace(1) noalias %apart, ptr addrspace(3) %lds) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  $other
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
; END
