; Operands that must stay constant keep their arms apart.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare void @sink(ptr, i32)
declare void @other(ptr, i32)

; CHECK-LABEL: @callees(
; CHECK-DAG: call void @sink(ptr %p, i32 5)
; CHECK-DAG: call void @other(ptr %p, i32 5)
define void @callees(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @sink(ptr %p, i32 5)
  ret void
b:
  call void @other(ptr %p, i32 5)
  ret void
end:
  ret void
}

; CHECK-LABEL: @musttail(
; CHECK-DAG: musttail call void @sink(ptr %p, i32 5)
; CHECK-DAG: musttail call void @sink(ptr %p, i32 6)
define void @musttail(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  musttail call void @sink(ptr %p, i32 5)
  ret void
b:
  musttail call void @sink(ptr %p, i32 6)
  ret void
end:
  ret void
}

; CHECK-LABEL: @nomerge(
; CHECK-DAG: call void @sink(ptr %p, i32 5)
; CHECK-DAG: call void @sink(ptr %p, i32 6)
define void @nomerge(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @sink(ptr %p, i32 5) nomerge
  ret void
b:
  call void @sink(ptr %p, i32 6) nomerge
  ret void
end:
  ret void
}

; CHECK-LABEL: @convergent(
; CHECK-DAG: call void @sink(ptr %p, i32 5)
; CHECK-DAG: call void @sink(ptr %p, i32 6)
define void @convergent(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @sink(ptr %p, i32 5) convergent
  ret void
b:
  call void @sink(ptr %p, i32 6) convergent
  ret void
end:
  ret void
}

; CHECK-LABEL: @inline_asm(
; CHECK-DAG: call void asm sideeffect "", "i"(i32 5)
; CHECK-DAG: call void asm sideeffect "", "i"(i32 6)
define void @inline_asm(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void asm sideeffect "", "i"(i32 5)
  ret void
b:
  call void asm sideeffect "", "i"(i32 6)
  ret void
end:
  ret void
}

; CHECK-LABEL: @immarg(
; CHECK-DAG: call i32 @llvm.ctlz.i32(i32 %y, i1 true)
; CHECK-DAG: call i32 @llvm.ctlz.i32(i32 %y, i1 false)
define i32 @immarg(i32 %y, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.r = call i32 @llvm.ctlz.i32(i32 %y, i1 true)
  ret i32 %a.r
b:
  %b.r = call i32 @llvm.ctlz.i32(i32 %y, i1 false)
  ret i32 %b.r
end:
  ret i32 0
}

; CHECK-LABEL: @divisors(
; CHECK-DAG: udiv i32 %y, 7
; CHECK-DAG: udiv i32 %y, 9
define i32 @divisors(i32 %y, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.r = udiv i32 %y, 7
  ret i32 %a.r
b:
  %b.r = udiv i32 %y, 9
  ret i32 %b.r
end:
  ret i32 0
}

; CHECK-LABEL: @struct_indices(
; CHECK-DAG: getelementptr { i8, i32, i64 }, ptr %p, i64 0, i32 1
; CHECK-DAG: getelementptr { i8, i32, i64 }, ptr %p, i64 0, i32 2
define ptr @struct_indices(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.r = getelementptr { i8, i32, i64 }, ptr %p, i64 0, i32 1
  ret ptr %a.r
b:
  %b.r = getelementptr { i8, i32, i64 }, ptr %p, i64 0, i32 2
  ret ptr %b.r
end:
  ret ptr null
}

; CHECK-LABEL: @predicates(
; CHECK-DAG: icmp ult i32 %y, 7
; CHECK-DAG: icmp slt i32 %y, 9
define i1 @predicates(i32 %y, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.r = icmp ult i32 %y, 7
  ret i1 %a.r
b:
  %b.r = icmp slt i32 %y, 9
  ret i1 %b.r
end:
  ret i1 false
}

; CHECK-LABEL: @volatile(
; CHECK-DAG: store volatile i32 7, ptr %p
; CHECK-DAG: store i32 9, ptr %p
define void @volatile(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  store volatile i32 7, ptr %p
  ret void
b:
  store i32 9, ptr %p
  ret void
end:
  ret void
}

; CHECK-LABEL: @byval_alignment(
; CHECK-DAG: call void @sink(ptr byval(i64) align 8 %p, i32 5)
; CHECK-DAG: call void @sink(ptr byval(i64) align 32 %p, i32 6)
define void @byval_alignment(ptr %p, i32 %x) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @sink(ptr byval(i64) align 8 %p, i32 5)
  ret void
b:
  call void @sink(ptr byval(i64) align 32 %p, i32 6)
  ret void
end:
  ret void
}
