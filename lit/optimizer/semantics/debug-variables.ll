; The back end crashes where a debug value meets whole-wave mode, so such a function does without.
; One that changes mode already, as a pixel shader does for its helper lanes, is left alone.
; RUN: %expect -mcpu=gfx942 --implicit-check-not=strict.wwm
; RUN: %expect -mcpu=gfx942 -passes='atomopt<strategy=dpp>' --implicit-check-not=strict.wwm
; RUN: %llc -mcpu=gfx942 -filetype=null %t.out

; CHECK-LABEL: @f: Scan.
; CHECK:       @llvm.amdgcn.update.dpp
define amdgpu_cs float @f(ptr addrspace(1) inreg %p, i32 %v) !dbg !3 {
  call void @llvm.dbg.value(metadata i32 %v, metadata !4, metadata !DIExpression()), !dbg !6
  %old = atomicrmw add ptr addrspace(1) %p, i32 %v monotonic, !dbg !6
  %result = bitcast i32 %old to float
  ret float %result
}

; CHECK-LABEL: @pixel_shader: DebugRecords.
define amdgpu_ps void @pixel_shader(ptr addrspace(1) inreg %p, i32 %v) !dbg !8 {
  call void @llvm.dbg.value(metadata i32 %v, metadata !9, metadata !DIExpression()), !dbg !10
  atomicrmw add ptr addrspace(1) %p, i32 %v monotonic, !dbg !10
  ret void
}

; CHECK-LABEL: @own_mode: DebugRecords.
; CHECK:       call i32 @llvm.amdgcn.wwm
define amdgpu_cs void @own_mode(ptr addrspace(1) inreg %p, i32 %v) !dbg !11 {
  call void @llvm.dbg.value(metadata i32 %v, metadata !12, metadata !DIExpression()), !dbg !13
  %all = call i32 @llvm.amdgcn.wwm.i32(i32 %v), !dbg !13
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic, !dbg !13
  store i32 %all, ptr addrspace(1) %p, !dbg !13
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "sum.c", directory: "")
!3 = distinct !DISubprogram(name: "f", file: !2, type: !7, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocalVariable(name: "v", scope: !3, type: !5)
!5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!6 = !DILocation(line: 7, scope: !3)
!7 = !DISubroutineType(types: !{})
!8 = distinct !DISubprogram(name: "pixel_shader", file: !2, type: !7, unit: !1, spFlags: DISPFlagDefinition)
!9 = !DILocalVariable(name: "v", scope: !8, type: !5)
!10 = !DILocation(line: 9, scope: !8)
!11 = distinct !DISubprogram(name: "own_mode", file: !2, type: !7, unit: !1, spFlags: DISPFlagDefinition)
!12 = !DILocalVariable(name: "v", scope: !11, type: !5)
!13 = !DILocation(line: 11, scope: !11)
