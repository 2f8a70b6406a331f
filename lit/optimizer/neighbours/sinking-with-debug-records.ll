; The phis that carry values to the join go in front of its debug records.
; RUN: %expect -mcpu=gfx942
; RUN: %llc -mcpu=gfx942 -filetype=null %t.out

; CHECK-LABEL: @f: Packed x3.
; CHECK:       join:
; CHECK-NEXT:  phi
; CHECK:       atomicrmw add
define amdgpu_cs void @f(ptr addrspace(1) inreg %p, i32 %id, i32 %v0, i32 %v1, i32 %v2) !dbg !3 {
  %hit = icmp ult i32 %v0, 5
  br i1 %hit, label %then, label %join
then:
; FOR n IN 0 1 2
  %p$n = getelementptr i32, ptr addrspace(1) %p, i32 $n
  atomicrmw add ptr addrspace(1) %p$n, i32 %v$n monotonic, !dbg !6
; END
  br label %join
join:
  call void @llvm.dbg.value(metadata i32 %v0, metadata !4, metadata !DIExpression()), !dbg !6
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "f.c", directory: "/")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !7, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 7, scope: !3)
!7 = !DISubroutineType(types: !{})
