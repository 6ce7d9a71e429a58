; Results of every kind come from the cheapest place that holds them.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s \
; RUN:   --implicit-check-not='br i1' --implicit-check-not='switch i'

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @strided(
; CHECK:     mul i32 %x, -1030792151
; CHECK:     @llvm.fshr.i32({{.*}}, i32 2)
; CHECK-NOT: %keys
; CHECK:     ret
define i32 @strided(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 0, label %c0
    i32 100, label %c1
    i32 200, label %c2
    i32 300, label %c3
    i32 400, label %c4
    i32 500, label %c5
    i32 600, label %c6
    i32 700, label %c7
    i32 800, label %c8
    i32 900, label %c9
    i32 1000, label %c10
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
c4:
  br label %end
c5:
  br label %end
c6:
  br label %end
c7:
  br label %end
c8:
  br label %end
c9:
  br label %end
c10:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 50000, %c0 ],
    [ 7, %c1 ],
    [ 61000, %c2 ],
    [ 9, %c3 ],
    [ 12345, %c4 ],
    [ 3, %c5 ],
    [ 777, %c6 ],
    [ 4242, %c7 ],
    [ 1, %c8 ],
    [ 5, %c9 ],
    [ 60, %c10 ]
  ret i32 %r
}

; CHECK-LABEL: @linear(
; CHECK-NOT: %values
; CHECK:     mul i32 %x, 3
; CHECK-NOT: %values
; CHECK:     ret
define i32 @linear(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 4, %c0 ],
    [ 3001, %c1 ],
    [ 166666, %c2 ],
    [ 2333332, %c3 ]
  ret i32 %r
}

; CHECK-LABEL: @register(
; CHECK-NOT: %values
; CHECK:     lshr i{{32|64}} {{-?[0-9]+}}, %
; CHECK-NOT: %values
; CHECK:     ret
define i32 @register(i32 %x) minsize optsize {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
    i32 9, label %c4
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
c4:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 2, %c0 ],
    [ 1, %c1 ],
    [ 3, %c2 ],
    [ 1, %c3 ],
    [ 2, %c4 ]
  ret i32 %r
}

; A select of floats would become a branch, so they are loaded as bits.
; CHECK-LABEL: @floats(
; CHECK: bitcast i64 {{%.*}} to double
define double @floats(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
end:
  %r = phi double [ 0.5, %entry ],
    [ 1.5, %c0 ],
    [ -0.0, %c1 ],
    [ 0x7FF8000000000001, %c2 ],
    [ 3.25, %c3 ]
  ret double %r
}

; CHECK-LABEL: @wide(
; CHECK: load i128
define i128 @wide(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
end:
  %r = phi i128 [ 0, %entry ],
    [ 18446744073709551616, %c0 ],
    [ -1, %c1 ],
    [ 3, %c2 ],
    [ 9, %c3 ]
  ret i128 %r
}

; CHECK-LABEL: @aggregate(
; CHECK:      [[A:%.*]] = insertvalue { i32, i8, i16 } { i32 5000, i8 1, i16 9 }, i32 {{%.*}}, 0
; CHECK-NEXT: insertvalue { i32, i8, i16 } [[A]], i16 {{%.*}}, 2
define { i32, i8, i16 } @aggregate(i32 %x) {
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
  %r = phi { i32, i8, i16 } [ { i32 0, i8 1, i16 0 }, %entry ],
    [ { i32 5000, i8 1, i16 9 }, %c0 ],
    [ { i32 6, i8 1, i16 800 }, %c1 ],
    [ { i32 77, i8 1, i16 7 }, %c2 ]
  ret { i32, i8, i16 } %r
}

; CHECK-LABEL: @run_time_default(
; CHECK: select i1 {{%.*}}, i32 {{%.*}}, i32 %y, !unpredictable
define i32 @run_time_default(i32 %x, i32 %y) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
end:
  %r = phi i32 [ %y, %entry ],
    [ 500, %c0 ],
    [ 6000, %c1 ],
    [ 7, %c2 ],
    [ 80, %c3 ]
  ret i32 %r
}

; Poison must not reach a table that other keys read.
; CHECK-LABEL: @poison(
; CHECK-NOT: poison
; CHECK:     ret
define i32 @poison(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
    i32 9, label %c4
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
c4:
  br label %end
end:
  %r = phi i32 [ poison, %entry ],
    [ 500, %c0 ],
    [ poison, %c1 ],
    [ 7, %c2 ],
    [ 80000, %c3 ],
    [ 3, %c4 ]
  ret i32 %r
}

; These keys are neighbours on the circle, though far apart as signed numbers.
; CHECK-LABEL: @across_the_sign(
; CHECK:     sub i16 %x, 32760
; CHECK-NOT: %keys
; CHECK:     ret
define i32 @across_the_sign(i16 %x) {
entry:
  switch i16 %x, label %end [
    i16 32760, label %c0
    i16 32763, label %c1
    i16 32767, label %c2
    i16 -32768, label %c3
    i16 -32764, label %c4
  ]
c0:
  br label %end
c1:
  br label %end
c2:
  br label %end
c3:
  br label %end
c4:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 500, %c0 ],
    [ 6000, %c1 ],
    [ 7, %c2 ],
    [ 80, %c3 ],
    [ 31000, %c4 ]
  ret i32 %r
}

; CHECK-LABEL: @several_phis(
; CHECK-NOT: switch i32
; CHECK:     sdiv i32
define i32 @several_phis(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %a
    i32 1000, label %b
    i32 55555, label %c
  ]
a:
  br label %end
b:
  br label %end
c:
  br label %end
end:
  %p = phi i32 [ 0, %entry ], [ 5000, %a ], [ 60000, %b ], [ 7, %c ]
  %q = phi i32 [ 1, %entry ], [ 9000, %a ], [ 3, %b ], [ 41000, %c ]
  %r = sdiv i32 %p, %q
  ret i32 %r
}

; Nothing tests for a miss that cannot happen, and the outlier costs nothing.
; CHECK-LABEL: @no_default(
; CHECK-NOT: icmp
; CHECK:     ret
define i32 @no_default(i32 %x) {
entry:
  switch i32 %x, label %never [
    i32 0, label %a
    i32 1, label %b
    i32 3, label %c
    i32 4, label %a
    i32 23456, label %c
  ]
a:
  ret i32 5
b:
  ret i32 600
c:
  ret i32 70
never:
  unreachable
}
