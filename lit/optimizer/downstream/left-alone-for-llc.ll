; With LLVM's pass off, an atomic that we leave alone compiles to what it would without us.
; RUN: %expect -mcpu=gfx942
; DEFINE: %{llc} = %llc -mcpu=gfx942 -amdgpu-atomic-optimizer-strategy=None
; RUN: %opt -mcpu=gfx942 -passes=atomopt %t.ll | %{llc} > %t.s
; RUN: opt -mcpu=gfx942 %t.ll | %{llc} | diff - %t.s

; CHECK-LABEL: @first_thread: OneLane.
define amdgpu_cs void @first_thread(ptr addrspace(1) inreg %p, i32 %id, i32 %v) {
  %first = icmp eq i32 %id, 0
  br i1 %first, label %then, label %done
then:
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  br label %done
done:
  ret void
}
