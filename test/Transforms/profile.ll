; Weights are carried over, and a dominant case is tested first.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @dominant(
; CHECK:      switch i32 %x, label %switch.rest [
; CHECK-NEXT:   i32 1000, label
; CHECK-NEXT: ], !prof [[DOMINANT:![0-9]+]]
; CHECK:      switch.rest:
; CHECK-NOT:  switch i32
define i32 @dominant(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 1, label %c0
    i32 1000, label %c1
    i32 55555, label %c2
    i32 777777, label %c3
    i32 9, label %c4
  ], !prof !0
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
    [ 3, %c4 ]
  ret i32 %r
}

declare void @abort() noreturn

; A default that does not return is still reachable.
; CHECK-LABEL: @miss_test(
; CHECK: br i1 {{.*}}, label %fail, !prof [[MISS:![0-9]+]], !unpredictable
define i32 @miss_test(i32 %x) {
  switch i32 %x, label %fail [
    i32 1, label %a
    i32 1000, label %b
    i32 55555, label %c
  ], !prof !1, !unpredictable !{}
a:
  ret i32 5
b:
  ret i32 6000
c:
  ret i32 70
fail:
  call void @abort()
  unreachable
}

; CHECK-DAG: [[DOMINANT]] = !{!"branch_weights", i32 50, i32 950}
; CHECK-DAG: [[MISS]] = !{!"branch_weights", i32 600, i32 7}
!0 = !{!"branch_weights", i32 10, i32 10, i32 950, i32 10, i32 10, i32 10}
!1 = !{!"branch_weights", !"expected", i32 7, i32 100, i32 200, i32 300}
