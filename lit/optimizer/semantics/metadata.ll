; Every copy of an atomic keeps its alignment, debug location and metadata.
; RUN: %expect -mcpu=gfx942 --implicit-check-not='{{atomicrmw.*align [0-9]+(, !atomopt[^,]*)?$}}'

; FOR name      | outcome   | uniform | subprogram
;     uniform   | Reduction | inreg   | !4
;     scattered | Grouped   |         | !5
; CHECK-LABEL: @$name: $outcome.
; CHECK:       atomicrmw fadd {{.*}} syncscope("agent") monotonic, align 16, !dbg [[PLACE_$name:![0-9]+]]
; CHECK-SAME:  !amdgpu.no.fine.grained.memory
; CHECK-SAME:  !amdgpu.ignore.denormal.mode
define amdgpu_cs void @$name(i32 %id, ptr addrspace(1) $uniform %p, float %v) !dbg $subprogram {
  atomicrmw fadd ptr addrspace(1) %p, float %v syncscope("agent") monotonic, align 16, !dbg !DILocation(line: 7, scope: $subprogram), !amdgpu.no.fine.grained.memory !3, !amdgpu.ignore.denormal.mode !3
  ret void
}
; END

; CHECK: [[PLACE_uniform]] = !DILocation(line: 7,
; CHECK: [[PLACE_scattered]] = !DILocation(line: 7,
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "sum.c", directory: "")
!3 = !{}
!4 = distinct !DISubprogram(name: "uniform", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!5 = distinct !DISubprogram(name: "scattered", file: !2, unit: !1, spFlags: DISPFlagDefinition)
