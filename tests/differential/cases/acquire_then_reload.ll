; The second workgroup waits for every ack, writes the data, and then sets bit 0 of the flag.
; Every lane of the first must load its data again after the atomic, not only the elected one.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %flag, ptr addrspace(1) %box, ptr addrspace(1) %out, i32 %delay) {
entry:
  %tid = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %data = getelementptr { i32, i32 }, ptr addrspace(1) %box, i32 %tid
  %ack = getelementptr i8, ptr addrspace(1) %data, i32 4
  %reads = icmp eq i32 %group, 0
  br i1 %reads, label %reader, label %writer

reader:
  %before = load i32, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %ack syncscope("agent") release, align 4
  br label %dawdle

; Gives the writer time without touching memory. %less ends as 0, which LLVM cannot tell.
dawdle:
  %left = phi i32 [ %delay, %reader ], [ %less, %dawdle ]
  %trip = phi i32 [ 0, %reader ], [ %next, %dawdle ]
  %mixed = mul i32 %left, %left
  %less = shl i32 %mixed, 1
  %next = add i32 %trip, 1
  %more = icmp ult i32 %next, %delay
  br i1 %more, label %dawdle, label %read

read:
  %two = add i32 %less, 2
  %seen = atomicrmw add ptr addrspace(1) %flag, i32 %two syncscope("agent") acquire
  %after = load i32, ptr addrspace(1) %data
  %ready = trunc i32 %seen to i1
  %change = sub i32 %after, %before
  %result = select i1 %ready, i32 %change, i32 -1
  %slot = getelementptr i32, ptr addrspace(1) %out, i32 %tid
  store i32 %result, ptr addrspace(1) %slot
  ret void

writer:
  %acked = load atomic i32, ptr addrspace(1) %ack syncscope("agent") acquire, align 4
  %waiting = icmp eq i32 %acked, 0
  br i1 %waiting, label %writer, label %write

write:
  store i32 7, ptr addrspace(1) %data
  store atomic i32 1, ptr addrspace(1) %flag syncscope("agent") release, align 4
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare i32 @llvm.amdgcn.workgroup.id.x()
