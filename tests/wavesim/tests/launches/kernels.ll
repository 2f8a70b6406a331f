; Kernels for launches.rs.

@cell = internal addrspace(3) global i32 poison

; Each thread stores its ids and the sizes that it sees, a hexadecimal digit for each.
define amdgpu_kernel void @ids(ptr addrspace(1) %next, ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %y = call i32 @llvm.amdgcn.workitem.id.y()
  %z = call i32 @llvm.amdgcn.workitem.id.z()
  %group = call i32 @llvm.amdgcn.workgroup.id.z()
  %packet = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
  %height.at = getelementptr i8, ptr addrspace(4) %packet, i32 6
  %height = load i16, ptr addrspace(4) %height.at
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %groups.at = getelementptr i8, ptr addrspace(4) %hidden, i32 8
  %groups = load i32, ptr addrspace(4) %groups.at
  %height.32 = zext i16 %height to i32
  %1 = call i32 @digit(i32 %groups, i32 %height.32)
  %2 = call i32 @digit(i32 %1, i32 %group)
  %3 = call i32 @digit(i32 %2, i32 %z)
  %4 = call i32 @digit(i32 %3, i32 %y)
  %5 = call i32 @digit(i32 %4, i32 %x)
  %slot = atomicrmw add ptr addrspace(1) %next, i32 1 monotonic
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %slot
  store i32 %5, ptr addrspace(1) %at
  ret void
}

define internal i32 @digit(i32 %number, i32 %digit) noinline {
  %shifted = shl i32 %number, 4
  %sum = add i32 %shifted, %digit
  ret i32 %sum
}

; All threads add to LDS through a flat pointer, between barriers, and then read the total.
define amdgpu_kernel void @barriers(ptr addrspace(1) %out) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  store i32 0, ptr addrspace(3) @cell
  call void @llvm.amdgcn.s.barrier()
  call void @add(ptr addrspacecast (ptr addrspace(3) @cell to ptr), i32 %x)
  call void @llvm.amdgcn.s.barrier()
  %total = load i32, ptr addrspace(3) @cell
  %at = getelementptr i32, ptr addrspace(1) %out, i32 %x
  store i32 %total, ptr addrspace(1) %at
  ret void
}

define internal void @add(ptr %cell, i32 %value) noinline {
  %old = atomicrmw add ptr %cell, i32 %value monotonic
  ret void
}

; Thread x adds 1 at byte 4x of a raw buffer, to record x of a structured one, and to a texel.
define amdgpu_kernel void @resources(<4 x i32> %raw, <4 x i32> %records, <8 x i32> %image) {
  %x = call i32 @llvm.amdgcn.workitem.id.x()
  %offset = shl i32 %x, 2
  %a = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %raw, i32 %offset, i32 0, i32 0)
  %b = call i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32 1, <4 x i32> %records, i32 %x, i32 4, i32 0, i32 0)
  %c = call i32 @llvm.amdgcn.image.atomic.add.3d.i32.i32(i32 1, i32 1, i32 %x, i32 1, <8 x i32> %image, i32 0, i32 0)
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workitem.id.y()
declare i32 @llvm.amdgcn.workitem.id.z()
declare i32 @llvm.amdgcn.workgroup.id.z()
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare void @llvm.amdgcn.s.barrier()
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
declare i32 @llvm.amdgcn.struct.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32, i32)
declare i32 @llvm.amdgcn.image.atomic.add.3d.i32.i32(i32, i32, i32, i32, <8 x i32>, i32, i32)

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
