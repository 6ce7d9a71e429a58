; A table's local functions are not swapped for equal exported ones, to which
; the linker would refuse a distance.

; REQUIRES: x86-registered-target
; RUN: %opt -passes='perfect-switch<force>,globalopt,mergefunc' \
; RUN:   -relocation-model=pic -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %llc -relocation-model=pic -filetype=obj %t.ll -o %t.o
; RUN: %lld -shared %t.o -o %t.so

; CHECK: @perfect.switch.table = {{.*}} ptrtoint (ptr @local to i64)

target triple = "x86_64-unknown-linux-gnu"

define i32 @exported(i32 %x) unnamed_addr {
  %square = mul i32 %x, %x
  %sum = add i32 %square, 7
  ret i32 %sum
}

define internal i32 @local(i32 %x) unnamed_addr {
  %square = mul i32 %x, %x
  %sum = add i32 %square, 7
  ret i32 %sum
}

define internal i32 @other(i32 %x) unnamed_addr {
  ret i32 %x
}

define ptr @pick(i32 %x) {
  switch i32 %x, label %default [
    i32 1, label %first
    i32 1000, label %second
    i32 55555, label %first
  ]
first:
  ret ptr @local
second:
  ret ptr @other
default:
  ret ptr null
}

!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}
