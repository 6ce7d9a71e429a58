; Some paths leave the loop before %scaled is computed. What stands in for it on
; those must have its type.
; REQUIRES: x86-registered-target
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s
; CHECK: @perfect.switch.table

target triple = "x86_64-unknown-linux-gnu"

@keys = internal constant [8 x i32]
  [i32 7, i32 404, i32 869, i32 1910, i32 3408, i32 6692, i32 7429, i32 10289]

declare void @use(i32, i32)

define void @find(i32 %key, i1 %enabled, i32 %factor) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %body ]
  %last = phi i32 [ 0, %entry ], [ %found, %body ]
  br i1 %enabled, label %body, label %end

body:
  %scaled = mul i32 %factor, 3
  %address = getelementptr i32, ptr @keys, i64 %i
  %entry.key = load i32, ptr %address
  %matches = icmp eq i32 %entry.key, %key
  %found = select i1 %matches, i32 %entry.key, i32 %last
  %next = add i64 %i, 1
  %done = icmp eq i64 %next, 8
  br i1 %done, label %exit, label %loop

exit:
  br label %after

after:
  %carried = phi i32 [ %scaled, %exit ]
  br label %end

end:
  %first = phi i32 [ -1, %loop ], [ %carried, %after ]
  %second = phi i32 [ -1, %loop ], [ %found, %after ]
  call void @use(i32 %first, i32 %second)
  ret void
}
