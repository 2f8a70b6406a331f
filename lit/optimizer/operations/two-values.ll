; One of two uniform values needs a ballot and a count, not a scan.
; RUN: %expect -mcpu=gfx942

; FOR name      | outcome   | trace      | value
;     zext      | Count     | ctpop      | zext i1 %c to i32
;     sext      | Count     | ctpop      | sext i1 %c to i32
;     constants | Count     | ctpop      | select i1 %c, i32 2, i32 -1
;     uniforms  | Count     | ctpop      | select i1 %c, i32 %u, i32 0
;     one_bit   | Count     | ctpop      | and i32 %x, 8
;     sign      | Count     | ctpop      | lshr i32 %x, 31
;     two_bits  | Reduction | update.dpp | and i32 %x, 9
;     per_lane  | Reduction | update.dpp | select i1 %c, i32 %x, i32 0
; CHECK-LABEL: @$name: $outcome.
; CHECK:       $trace
; CHECK:       atomicrmw add {{.*}} !atomopt.combined
define amdgpu_cs void @$name(ptr addrspace(1) inreg %p, i32 inreg %u, i32 %x) {
  %c = icmp ult i32 %x, %u
  %v = $value
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic
  ret void
}
; END
