; The verifier wants a location on each call that could be inlined. The new call,
; and the copy of an old one, get one even if the chain's first test has none.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@alpha = private constant [6 x i8] c"alpha\00"
@beta = private constant [5 x i8] c"beta\00"

declare i32 @strcmp(ptr, ptr) memory(argmem: read) nounwind willreturn

; CHECK-LABEL: @chain(
; CHECK-DAG: call ptr @memchr({{.*}}, !dbg
; CHECK-DAG: call i32 @strcmp(ptr %s, ptr @beta), !dbg
define i32 @chain(ptr %s) noimplicitfloat !dbg !3 {
entry:
  %first = call i32 @strcmp(ptr %s, ptr @alpha)
  %is.alpha = icmp eq i32 %first, 0
  br i1 %is.alpha, label %end, label %next
next:
  %second = call i32 @strcmp(ptr %s, ptr @beta), !dbg !4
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
!3 = distinct !DISubprogram(name: "chain", file: !1, type: !5, spFlags: DISPFlagDefinition, unit: !0)
!4 = !DILocation(line: 1, scope: !3)
!5 = !DISubroutineType(types: !{})
