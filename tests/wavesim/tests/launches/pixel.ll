; Demotes the lanes whose value is odd and adds up the others' values. Returns the value of the
; last lane of the quad, helper or not, by way of scratch.
define amdgpu_ps float @pixel(<4 x i32> inreg %total, i32 %value) {
  %spill = alloca i32, addrspace(5)
  %low = and i32 %value, 1
  %even = icmp eq i32 %low, 0
  call void @llvm.amdgcn.wqm.demote(i1 %even)
  %old = call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 %value, <4 x i32> %total, i32 0, i32 0, i32 0)
  %last = call i32 @llvm.amdgcn.ds.swizzle(i32 %value, i32 33023)
  %quad = call i32 @llvm.amdgcn.wqm.i32(i32 %last)
  store volatile i32 %quad, ptr addrspace(5) %spill
  %again = load volatile i32, ptr addrspace(5) %spill
  %result = bitcast i32 %again to float
  ret float %result
}

declare void @llvm.amdgcn.wqm.demote(i1)
declare i32 @llvm.amdgcn.wqm.i32(i32)
declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
declare i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32, <4 x i32>, i32, i32, i32)
