; Kernels for atomopt-fold-lanes. Each stores one result for each lane.
target triple = "amdgcn-amd-amdhsa"

; In wave64 on gfx10 and gfx11, each half of the wave reads its own lane 7.
define amdgpu_kernel void @constant_lane(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 28, i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The byte address may be unaligned, or beyond the wave.
define amdgpu_kernel void @loaded_lane(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 %uniform, i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Every lane holds the same, so it does not matter which is read.
define amdgpu_kernel void @bpermute_of_uniform(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %byte = mul i32 %tid, 12
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 %byte, i32 %uniform)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Likewise.
define amdgpu_kernel void @reads_of_uniform(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %first = call i32 @llvm.amdgcn.readfirstlane(i32 %uniform)
  %result = call i32 @llvm.amdgcn.readlane(i32 %first, i32 5)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; Nothing is uniform: each lane reads its neighbour.
define amdgpu_kernel void @divergent_shuffle(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  %other = xor i32 %tid, 1
  %byte = shl i32 %other, 2
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 %byte, i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; %trip is uniform inside the loop only. After it, it is the id rounded up to a multiple of 4.
define amdgpu_kernel void @value_after_loop(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  br label %loop

loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %trip, 4
  %more = icmp ult i32 %trip, %tid
  br i1 %more, label %loop, label %exit

exit:
  %result = call i32 @llvm.amdgcn.readlane(i32 %trip, i32 9)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

; The same as a byte address.
define amdgpu_kernel void @lane_after_loop(ptr addrspace(1) %out, ptr addrspace(4) %in) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %uniform = load i32, ptr addrspace(4) %in
  br label %loop

loop:
  %trip = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %trip, 4
  %more = icmp ult i32 %trip, %tid
  br i1 %more, label %loop, label %exit

exit:
  %result = call i32 @llvm.amdgcn.ds.bpermute(i32 %trip, i32 %tid)
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
declare i32 @llvm.amdgcn.readfirstlane(i32)
declare i32 @llvm.amdgcn.readlane(i32, i32)
