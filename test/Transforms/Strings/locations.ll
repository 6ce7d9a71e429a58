; The verifier wants a location on each call that could be inlined. Those of
; strnlen and of the copied strcmp get one even if the chain's root has none.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@alpha = private constant [6 x i8] c"alpha\00"
@beta = private constant [5 x i8] c"beta\00"

define i64 @strnlen(ptr %s, i64 %n) !dbg !3 {
  ret i64 0
}

define i32 @strcmp(ptr %a, ptr %b) noinline memory(argmem: read) !dbg !4 {
  ret i32 0
}

; CHECK-LABEL: @chain(
; CHECK-DAG: call i64 @strnlen({{.*}}, !dbg
; CHECK-DAG: call i32 @strcmp(ptr %s, ptr @beta), !dbg
define i32 @chain(ptr %s) !dbg !5 {
entry:
  %first = call i32 @strcmp(ptr %s, ptr @alpha), !dbg !6
  %is.alpha = icmp eq i32 %first, 0
  br i1 %is.alpha, label %end, label %next
next:
  %second = call i32 @strcmp(ptr %s, ptr @beta), !dbg !6
  %is.beta = icmp eq i32 %second, 0
  br i1 %is.beta, label %hit, label %end
hit:
  br label %end
end:
  %result = phi i32 [ 7, %entry ], [ 9, %hit ], [ %second, %next ]
  ret i32 %result
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "strnlen", file: !1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!4 = distinct !DISubprogram(name: "strcmp", file: !1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "chain", file: !1, type: !7, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 1, scope: !5)
!7 = !DISubroutineType(types: !{})
