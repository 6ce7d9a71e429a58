; A table takes the addresses of globals, so what was known of them is dropped.
; RUN: %opt -S -passes='require<globals-aa>,perfect-switch<force>,function(gvn)' \
; RUN:   %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

@a = internal global i32 0
@b = internal global i32 0
@c = internal global i32 0
@d = internal global i32 0
@e = internal global i32 0

; CHECK: @perfect.switch.table = {{.*}} @b
; CHECK: load i32, ptr @b
define i32 @set(i32 %key, i32 %value) {
  store i32 1, ptr @b
  switch i32 %key, label %end [
    i32 22, label %a
    i32 80, label %b
    i32 443, label %c
    i32 993, label %d
    i32 5432, label %e
  ]

a:
  store i32 %value, ptr @a
  br label %end

b:
  store i32 %value, ptr @b
  br label %end

c:
  store i32 %value, ptr @c
  br label %end

d:
  store i32 %value, ptr @d
  br label %end

e:
  store i32 %value, ptr @e
  br label %end

end:
  %result = load i32, ptr @b
  ret i32 %result
}
