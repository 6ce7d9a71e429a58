; Further tests of the value in the default join the lookup; the first test of a
; key decides.
; RUN: %opt -S -passes=perfect-switch -pass-remarks=perfect-switch %s 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not='br i1' --implicit-check-not='switch i' \
; RUN:     --implicit-check-not=31337

target triple = "x86_64-unknown-linux-gnu"

; CHECK: rewrote switch of 9 cases {{.*}} (value form)
define i32 @nested(i32 %x) {
  switch i32 %x, label %second [
    i32 1, label %a
    i32 1000, label %b
    i32 55555, label %c
  ]
second:
  switch i32 %x, label %third [
    i32 1000, label %shadowed
    i32 777777, label %d
    i32 -9, label %e
  ]
third:
  %offset = add i32 %x, -4000
  %outside = icmp ugt i32 %offset, 3
  br i1 %outside, label %miss, label %f
a:
  ret i32 5
b:
  ret i32 35
c:
  ret i32 245
d:
  ret i32 1715
e:
  ret i32 3004
f:
  ret i32 3026
shadowed:
  ret i32 31337
miss:
  ret i32 0
}
