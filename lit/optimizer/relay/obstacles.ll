; An atomic waits for the kernel's end only if nothing could notice, or be upset by LDS and barriers.
; RUN: %expect -mcpu=gfx1100

target triple = "amdgcn-amd-amdhsa"

@lds = internal addrspace(3) global i32 poison
declare void @unknown()

; FOR name            | outcome | before                                       | after
;     earlier_load    | Relayed | load double, ptr addrspace(1) %near          | add i32 0, 0
;     unrelated_store | Relayed | add i32 0, 0                                 | store i32 0, ptr addrspace(1) %apart
;     aliasing_load   | Count   | add i32 0, 0                                 | load double, ptr addrspace(1) %near
;     aliasing_store  | Count   | add i32 0, 0                                 | store i32 0, ptr addrspace(1) %near
;     barrier         | Count   | call void @llvm.amdgcn.s.barrier()           | add i32 0, 0
;     fence           | Count   | add i32 0, 0                                 | fence release
;     call            | Count   | call void @unknown()                         | add i32 0, 0
;     polling         | Count   | load atomic i32, ptr %flag monotonic, align 4 | add i32 0, 0
;     lds_variable    | Count   | store i32 0, ptr addrspace(3) @lds           | add i32 0, 0
;     lds_argument    | Count   | store i32 0, ptr addrspace(3) %dynamic       | add i32 0, 0
;     lds_behind_flat | Count   | store i32 0, ptr addrspacecast (ptr addrspace(3) @lds to ptr) | add i32 0, 0
;     lds_size        | Count   | call i32 @llvm.amdgcn.groupstaticsize()      | add i32 0, 0
; CHECK-LABEL: @$name: $outcome.
define amdgpu_kernel void @$name(ptr addrspace(1) %p, ptr addrspace(1) %near, ptr addrspace(1) noalias %apart, ptr %flag, ptr addrspace(3) %dynamic) {
  $before
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  $after
  ret void
}
; END

; CHECK-LABEL: @endless: Count.
define amdgpu_kernel void @endless(ptr addrspace(1) %p, i1 %spins) {
entry:
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  br label %loop
loop:
  br i1 %spins, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @two_returns: Count.
define amdgpu_kernel void @two_returns(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %leaves = icmp uge i32 %id, 100
  br i1 %leaves, label %early, label %late
early:
  ret void
late:
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  ret void
}

; CHECK-LABEL: @in_a_loop: Count.
define amdgpu_kernel void @in_a_loop(ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  atomicrmw fadd ptr addrspace(1) %p, double 1.0 monotonic
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  ret void
}
