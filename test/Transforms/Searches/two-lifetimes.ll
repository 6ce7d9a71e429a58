; A pointer from a variable's first life still reads it in the second, so the
; store of 222 cannot be skipped.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

; CHECK:      store i32 111, ptr %slot
; CHECK-NOT:  br
; CHECK:      store i32 222, ptr %slot
; CHECK-NEXT: %second = load i32, ptr %chosen
target triple = "x86_64-pc-linux-gnu"

define i32 @reused(i32 %key, i1 %own, ptr %other) {
  %slot = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  store i32 111, ptr %slot
  %chosen = select i1 %own, ptr %slot, ptr %other
  %first = load volatile i32, ptr %chosen
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  %a = icmp eq i32 %key, 5
  %b = icmp eq i32 %key, 1000
  call void @llvm.lifetime.start.p0(i64 4, ptr %slot)
  store i32 222, ptr %slot
  %second = load i32, ptr %chosen
  call void @llvm.lifetime.end.p0(i64 4, ptr %slot)
  %c = icmp eq i32 %key, 77777
  %d = icmp eq i32 %key, 2222
  %e = icmp eq i32 %key, 3333333
  %ab = or i1 %a, %b
  %abc = or i1 %ab, %c
  %abcd = or i1 %abc, %d
  %any = or i1 %abcd, %e
  %result = select i1 %any, i32 %second, i32 -1
  ret i32 %result
}

declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
