; Position-independent code gets no relocation that it did not have.
; RUN: %opt -S -passes='perfect-switch<force>' -relocation-model=pic %s | FileCheck %s

; Where any function tags pointers, a relative one would get the table's tag.
; RUN: sed '$a declare void @tagged() sanitize_hwaddress' %s \
; RUN:   | %opt -S -passes='perfect-switch<force>' -relocation-model=pic \
; RUN:   | not grep 'call.*load[.]relative'

target triple = "x86_64-unknown-linux-gnu"

@a = private unnamed_addr constant [2 x i8] c"a\00"
@b = private unnamed_addr constant [2 x i8] c"b\00"
@c = private unnamed_addr constant [2 x i8] c"c\00"
@array = external global [4000 x i8]
@e1 = external global i8
@e2 = external global i8

; ConstantMerge must not swap a literal for an exported twin.
; CHECK: @a = {{.*}} !perfect.switch.local
; CHECK: @perfect.switch.table = {{.*}} sub (i64 ptrtoint (ptr @a to i64), i64 ptrtoint (ptr @perfect.switch.table to i64))

; CHECK-LABEL: @names(
; CHECK:      [[NAME:%.*]] = call ptr @llvm.load.relative.i64(ptr @perfect.switch.table,
; CHECK-NEXT: [[NULL:%.*]] = icmp eq ptr [[NAME]], @perfect.switch.table
; CHECK-NEXT: select i1 [[NULL]], ptr null, ptr [[NAME]]
define ptr @names(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
end:
  %r = phi ptr [ null, %entry ],
    [ @a, %c0 ],
    [ @b, %c1 ],
    [ @c, %c2 ]
  ret ptr %r
}

; An inlined copy shares the table.
; CHECK-LABEL: @same_names(
; CHECK: @llvm.load.relative.i64(ptr @perfect.switch.table,
define ptr @same_names(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
end:
  %r = phi ptr [ null, %entry ],
    [ @a, %c0 ],
    [ @b, %c1 ],
    [ @c, %c2 ]
  ret ptr %r
}

; CHECK-LABEL: @offsets(
; CHECK-NOT: br i1
; CHECK:     getelementptr i8, ptr @array, i64 %
define ptr @offsets(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
end:
  %r = phi ptr [ @array, %entry ],
    [ getelementptr inbounds (i8, ptr @array, i64 3000), %c0 ],
    [ getelementptr inbounds (i8, ptr @array, i64 8), %c1 ],
    [ getelementptr inbounds (i8, ptr @array, i64 700), %c2 ]
  ret ptr %r
}

; What a variable holds has no bearing on its address, and is not searched.
; CHECK-LABEL: @rows_of_a_table(
; CHECK: @llvm.load.relative
@imported = external dllimport global i8
@rows = private constant [3 x ptr] [ptr @a, ptr @b, ptr @imported]
define ptr @rows_of_a_table(i32 %x) {
  switch i32 %x, label %default [
    i32 1, label %c0
    i32 55555, label %c1
  ]
c0:
  ret ptr getelementptr inbounds (i8, ptr @rows, i64 8)
c1:
  ret ptr getelementptr inbounds (i8, ptr @rows, i64 16)
default:
  ret ptr @rows
}

; CHECK-LABEL: @interposable(
; CHECK-NOT: load ptr
; CHECK:     phi ptr {{.*}}@e1
define ptr @interposable(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
end:
  %r = phi ptr [ null, %entry ],
    [ @e1, %c0 ],
    [ @e2, %c1 ],
    [ @array, %c2 ]
  ret ptr %r
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
