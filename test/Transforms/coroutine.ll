; The switch on a suspend point stays until the coroutine is split.
; RUN: %opt -S -passes='perfect-switch<force>' %s \
; RUN:   -pass-remarks-analysis=perfect-switch 2>&1 | FileCheck %s

; CHECK: alone: it suspends a coroutine that is yet to be split
; CHECK: switch i8 %way, label %suspended

target triple = "x86_64-unknown-linux-gnu"

define i32 @coroutine() presplitcoroutine {
  %way = call i8 @llvm.coro.suspend(token none, i1 false)
  switch i8 %way, label %suspended [
    i8 0, label %resumed
    i8 1, label %destroyed
  ]
resumed:
  ret i32 7
destroyed:
  ret i32 90
suspended:
  ret i32 0
}
