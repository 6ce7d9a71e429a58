; Each refusal says why, and leaves the IR as it was.
; RUN: %opt -S -passes=perfect-switch -pass-remarks-missed=perfect-switch %s \
; RUN:   -pass-remarks-analysis=perfect-switch -o %t.after 2>&1 \
; RUN:   | FileCheck %s --check-prefixes=CHECK,COST
; RUN: %opt -S %s -o %t.before
; RUN: diff %t.before %t.after
; RUN: %opt -disable-output -passes='perfect-switch<force>' %s \
; RUN:   -pass-remarks-missed=perfect-switch \
; RUN:   -pass-remarks-analysis=perfect-switch 2>&1 | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK: left switch of 4 cases alone: it is already one dense table
define i32 @dense(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 2, label %c1
    i32 3, label %c2
    i32 5, label %c3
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
    [ 5, %c0 ],
    [ 60, %c1 ],
    [ 7, %c2 ],
    [ 800, %c3 ]
  ret i32 %r
}

; COST: left switch of 2 cases alone: a few compares
define i32 @small(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 2000, label %c1
  ]
c0:
  br label %end
c1:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 5, %c0 ],
    [ 60, %c1 ]
  ret i32 %r
}

; COST: left switch of 4 cases alone: the code is optimized for size, {{.*}} the best was
define i1 @no_smaller(i32 %x) optsize {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 100, label %c0
    i32 -100, label %c0
    i32 50, label %c0
  ]
c0:
  br label %end
end:
  %r = phi i1 [ false, %entry ],
    [ true, %c0 ]
  ret i1 %r
}

; CHECK: alone: the condition is wider than 64 bits
define i32 @wide(i128 %x) {
entry:
  switch i128 %x, label %end [
    i128 1, label %c0
    i128 18446744073709551617, label %c1
  ]
c0:
  br label %end
c1:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 5, %c0 ],
    [ 60, %c1 ]
  ret i32 %r
}

; CHECK: alone: PERFECT_SWITCH_FORBID is set
define i32 @forbidden(i32 %x) "perfect-switch"="forbid" {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 2000, label %c1
  ]
c0:
  br label %end
c1:
  br label %end
end:
  %r = phi i32 [ 0, %entry ],
    [ 5, %c0 ],
    [ 60, %c1 ]
  ret i32 %r
}

; CHECK: alone: there is nothing to look up
define void @no_cases(i32 %x) {
  switch i32 %x, label %end []
end:
  ret void
}
