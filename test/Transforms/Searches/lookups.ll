; The parts of a lookup that depend on the chain.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target datalayout = "e-m:e-i64:64-n8:16:32:64"
target triple = "x86_64-unknown-linux-gnu"

@alpha = private constant [6 x i8] c"alpha\00"
@gamma = private constant [6 x i8] c"gamma\00"
@delta = private constant [6 x i8] c"delta\00"
@long = private constant [41 x i8] c"a literal of more than thirty-two bytes.\00"

declare i32 @bcmp(ptr, ptr, i64) memory(argmem: read) nounwind willreturn
declare i32 @strcmp(ptr, ptr) memory(argmem: read) nounwind willreturn
declare void @effect(i32)

; The pointer's own place may not be readable at another length.
; CHECK-LABEL: @guarded_pointer(
; CHECK-NOT:     load
; CHECK:         br i1 %{{.*}}, label %lookup.readable,
; CHECK-NOT:     load
; CHECK:       lookup.readable:
; CHECK-NEXT:    load ptr, ptr %place
; CHECK-NOT:     @bcmp
define i32 @guarded_pointer(ptr %place, i64 %n) {
entry:
  %is5 = icmp eq i64 %n, 5
  br i1 %is5, label %first, label %end
first:
  %s = load ptr, ptr %place
  %c1 = call i32 @bcmp(ptr %s, ptr @alpha, i64 5)
  %e1 = icmp eq i32 %c1, 0
  br i1 %e1, label %end, label %second
second:
  %c2 = call i32 @bcmp(ptr %s, ptr @gamma, i64 %n)
  %e2 = icmp eq i32 %c2, 0
  %pick = select i1 %e2, i32 9, i32 0
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ 5, %first ], [ %pick, %second ]
  ret i32 %r
}

; Only a hit on a long string calls memcmp.
; CHECK-LABEL: @long_literal(
; CHECK:         %[[TEXT:.*]] = call ptr asm "", "=r,0"(ptr %s)
; CHECK:         %[[LIMIT:.*]] = call i64 asm "", "=r,0"(i64 41)
; CHECK:         call ptr @memchr(ptr %[[TEXT]], i32 0, i64 %[[LIMIT]])
; CHECK:         %[[N:.*]] = call i64 @llvm.umin.i64(i64 %{{.*}}, i64 41)
; CHECK:         br i1 %{{.*}}, label %lookup.long,
; CHECK:       lookup.long:
; CHECK:         call i32 @memcmp(ptr %[[TEXT]], ptr %{{.*}}, i64 %[[N]])
; CHECK-NOT:     @strcmp
define i32 @long_literal(ptr %s) {
entry:
  %c1 = call i32 @strcmp(ptr %s, ptr @alpha)
  %e1 = icmp eq i32 %c1, 0
  br i1 %e1, label %end, label %second
second:
  %c2 = call i32 @strcmp(ptr @long, ptr %s)
  %e2 = icmp eq i32 %c2, 0
  %pick = select i1 %e2, i32 9, i32 0
  br label %end
end:
  %r = phi i32 [ 5, %entry ], [ %pick, %second ]
  ret i32 %r
}

; A value from between the tests is computed again where it is needed.
; CHECK-LABEL: @live_value(
; CHECK-NOT:     @strcmp
; CHECK:         %[[SUM:.*]] = add i32 %x, 7
; CHECK:         %[[LIVE:.*]] = phi i32 {{.*}}[ %[[SUM]],
; CHECK:         call void @effect(i32 %[[LIVE]])
define void @live_value(ptr %s, i32 %x) {
entry:
  %c1 = call i32 @strcmp(ptr %s, ptr @alpha)
  %e1 = icmp eq i32 %c1, 0
  br i1 %e1, label %end, label %second
second:
  %sum = add nsw i32 %x, 7
  %c2 = call i32 @strcmp(ptr %s, ptr @gamma)
  %e2 = icmp eq i32 %c2, 0
  br i1 %e2, label %use, label %third
third:
  %c3 = call i32 @strcmp(ptr %s, ptr @delta)
  %e3 = icmp eq i32 %c3, 0
  br i1 %e3, label %use, label %end
use:
  call void @effect(i32 %sum)
  br label %end
end:
  ret void
}

; A quarter of the strings are "alpha", a quarter "gamma", and half miss.
; CHECK-LABEL: @profile(
; CHECK:         br i1 %{{.*}}, label %switch.{{.*}}, label %end, !prof ![[HALF:[0-9]+]]
; CHECK:       ![[HALF]] = !{!"branch_weights", i32 [[WEIGHT:[0-9]+]], i32 [[WEIGHT]]}
define void @profile(ptr %s) !prof !{!"function_entry_count", i64 1000} {
entry:
  %c1 = call i32 @strcmp(ptr %s, ptr @alpha)
  %e1 = icmp eq i32 %c1, 0
  br i1 %e1, label %one, label %second, !prof !{!"branch_weights", i32 1, i32 3}
second:
  %c2 = call i32 @strcmp(ptr %s, ptr @gamma)
  %e2 = icmp eq i32 %c2, 0
  br i1 %e2, label %two, label %end, !prof !{!"branch_weights", i32 1, i32 2}
one:
  call void @effect(i32 1)
  br label %two
two:
  call void @effect(i32 2)
  br label %end
end:
  ret void
}
