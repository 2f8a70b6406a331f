; An atomic has one remark, at its own source location, that says how it was rewritten or why not.
; RUN: %expand | %opt -mcpu=gfx942 -passes=amdgpu-atomic-optimizer -disable-output \
; RUN:   -pass-remarks=atomopt -pass-remarks-missed=atomopt -pass-remarks-output=%t.yaml 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=remark
; RUN: FileCheck %s --check-prefix=YAML --implicit-check-not='--- !' < %t.yaml

; CHECK: remark: tally.c:4:3: atomic add rewritten: one lane acts for the wave, by counting lanes
; CHECK: remark: tally.c:5:7: atomic nand left alone: its operation cannot be combined

; YAML:      --- !Passed
; YAML-NEXT: Pass: atomopt
; YAML-NEXT: Name: Count
; YAML-NEXT: DebugLoc: { File: tally.c, Line: 4, Column: 3 }
; YAML-NEXT: Function: tally
; YAML:      String: 'atomic add rewritten: one lane
; YAML:      --- !Missed
; YAML-NEXT: Pass: atomopt
; YAML-NEXT: Name: Operation
; YAML-NEXT: DebugLoc: { File: tally.c, Line: 5, Column: 7 }
; YAML-NEXT: Function: tally
; YAML:      String: 'atomic nand left alone: its operation
define amdgpu_kernel void @tally(ptr addrspace(1) %p) !dbg !3 {
  atomicrmw add ptr addrspace(1) %p, i32 1 monotonic, !dbg !4
  atomicrmw nand ptr addrspace(1) %p, i32 1 monotonic, !dbg !5
  ret void
}

!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: LineTablesOnly)
!2 = !DIFile(filename: "tally.c", directory: "")
!3 = distinct !DISubprogram(name: "tally", file: !2, unit: !1, spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 4, column: 3, scope: !3)
!5 = !DILocation(line: 5, column: 7, scope: !3)
