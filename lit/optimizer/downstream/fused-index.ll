; From gfx10 on, a key or a ticket becomes an address in one multiply-add.
; RUN: %expect -mcpu=gfx1100
; RUN: %if llvm-ge-22 %{ %llc -mcpu=gfx1100 < %t.out | FileCheck %s --check-prefix=ISA %}
; RUN: %opt -mcpu=gfx942 -passes=atomopt -S %t.ll | not grep 'mul i64'

; CHECK-LABEL: @append: Count.
; CHECK:       [[FIRST:%[0-9]+]] = call i32 @llvm.amdgcn.readfirstlane
; CHECK:       [[TICKET:%[0-9]+]] = call i32 @llvm.amdgcn.mbcnt.lo(i32 {{.*}}, i32 [[FIRST]])
; CHECK-NEXT:  [[WIDE:%[0-9]+]] = zext i32 [[TICKET]] to i64
; CHECK-NEXT:  [[BYTES:%[0-9]+]] = mul i64 [[WIDE]], 8
; CHECK-NEXT:  [[CELL:%[0-9]+]] = getelementptr i8, ptr addrspace(1) %list, i64 [[BYTES]]
; CHECK-NEXT:  getelementptr i8, ptr addrspace(1) [[CELL]], i64 4
; ISA-LABEL:   {{^}}append:
; ISA-NOT:     v_lshlrev_b64
; ISA:         v_mad_u64_u32
define amdgpu_cs void @append(ptr addrspace(1) inreg %count, ptr addrspace(1) inreg %list, i32 %v) {
  %ticket = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  %wide = zext i32 %ticket to i64
  %cell = getelementptr [2 x i32], ptr addrspace(1) %list, i64 %wide, i64 1
  store i32 %v, ptr addrspace(1) %cell
  ret void
}

; CHECK-LABEL: @scatter: Grouped.
; CHECK:       [[WIDE:%[0-9]+]] = sext i32 %key to i64
; CHECK-NEXT:  mul i64 [[WIDE]], 4
; ISA-LABEL:   {{^}}scatter:
; ISA-NOT:     v_lshlrev_b64
; ISA:         v_mad_i64_i32
define amdgpu_cs void @scatter(ptr addrspace(1) inreg %bins, ptr addrspace(1) %keys) {
  %key = load i32, ptr addrspace(1) %keys
  %wide = sext i32 %key to i64
  %cell = getelementptr i32, ptr addrspace(1) %bins, i64 %wide
  atomicrmw add ptr addrspace(1) %cell, i32 1 syncscope("agent") monotonic
  ret void
}

; CHECK-LABEL: @needed_wide: Count.
; CHECK-NOT:   mul i64
define amdgpu_cs void @needed_wide(ptr addrspace(1) inreg %count, ptr addrspace(1) inreg %list) {
  %ticket = atomicrmw add ptr addrspace(1) %count, i32 1 syncscope("agent") monotonic
  %wide = zext i32 %ticket to i64
  %cell = getelementptr i64, ptr addrspace(1) %list, i64 %wide
  store i64 %wide, ptr addrspace(1) %cell
  ret void
}
