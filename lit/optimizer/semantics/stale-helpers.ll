; The back end turns helper lanes off for a write, and on again for later derivatives. More blocks
; in between could make it use values that the helpers never computed.
; RUN: %expect -mcpu=gfx1030

; FOR name         | outcome                | before                                                | after                              | sample
;     store        | StaleHelpers           | store i32 0, ptr addrspace(1) %own                    |                                    | sample
;     left_alone   | Operation StaleHelpers | atomicrmw nand ptr addrspace(1) %own, i32 1 monotonic |                                    | sample
;     level_zero   | Count                  | store i32 0, ptr addrspace(1) %own                    |                                    | sample.lz
;     store_after  | Count                  |                                                       | store i32 0, ptr addrspace(1) %own | sample
;     both_guarded | Count x2               | atomicrmw add ptr addrspace(1) %shared, i32 1 seq_cst |                                    | sample
; CHECK-LABEL: @$name: $outcome.
define amdgpu_ps float @$name(<4 x i32> inreg %buffer, <8 x i32> inreg %image, ptr addrspace(1) inreg %shared, ptr addrspace(1) %own, float %x) {
  $before
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  $after
  %texel = call float @llvm.amdgcn.image.$sample.1d.f32.f32(i32 1, float %x, <8 x i32> %image, <4 x i32> %buffer, i1 false, i32 0, i32 0)
  ret float %texel
}
; END

; CHECK-LABEL: @stays_in_its_loop: Count.
define amdgpu_ps float @stays_in_its_loop(<4 x i32> inreg %buffer, float %x) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call i32 @llvm.amdgcn.raw.buffer.atomic.add.i32(i32 1, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 100
  br i1 %more, label %loop, label %done
done:
  %slope = call float @llvm.amdgcn.wqm.f32(float %x)
  ret float %slope
}
