; The back end would run an atomic with every lane on if its result feeds whole-wave mode, unless a
; set.inactive stands between.
; RUN: %expect -mcpu=gfx1030

; FOR name       | outcome        | marker     | step
;     strict     | FeedsWholeWave | strict.wwm | add i32 %old, 1
;     old_name   | FeedsWholeWave | wwm        | add i32 %old, 1
;     whole_quad | FeedsWholeWave | strict.wqm | add i32 %old, 1
;     filler     | FeedsWholeWave | strict.wwm | call i32 @llvm.amdgcn.set.inactive.i32(i32 0, i32 %old)
;     shielded   | Count          | strict.wwm | call i32 @llvm.amdgcn.set.inactive.i32(i32 %old, i32 0)
; CHECK-LABEL: @$name: $outcome.
define amdgpu_cs i32 @$name(ptr addrspace(1) inreg %p) {
  %old = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  %input = $step
  %result = call i32 @llvm.amdgcn.$marker.i32(i32 %input)
  ret i32 %result
}
; END
