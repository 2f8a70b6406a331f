; The input of the tests of hosts, pipelines, options and the driver; sum.check has their checks.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @sum(ptr addrspace(1) %total) !dbg !3 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw add ptr addrspace(1) %total, i32 %id syncscope("agent") monotonic, !dbg !4
  ret void
}

define amdgpu_kernel void @kept(ptr addrspace(1) %total) !dbg !5 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %old = atomicrmw volatile add ptr addrspace(1) %total, i32 %id syncscope("agent") monotonic, !dbg !6
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, emissionKind: NoDebug)
!1 = !DIFile(filename: "sum.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "sum", file: !1, type: !7, unit: !0, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 13, column: 3, scope: !3)
!5 = distinct !DISubprogram(name: "kept", file: !1, type: !7, unit: !0, spFlags: DISPFlagDefinition)
!6 = !DILocation(line: 17, column: 3, scope: !5)
!7 = !DISubroutineType(types: !{})
