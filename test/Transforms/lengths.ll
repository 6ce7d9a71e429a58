; A merged call that measures its literal goes to a copy that is told the length.
; RUN: %opt -S -passes='perfect-switch<force>' %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: %if host-x86_64 %{ lli %t.ll %}

target triple = "x86_64-unknown-linux-gnu"

@one = private constant [4 x i8] c"one\00"
@three = private constant [6 x i8] c"three\00"
@eleven = private constant [12 x i8] c"hello world\00"
@nul = private constant [6 x i8] c"ab\00cd\00"
@writable = private global [4 x i8] c"two\00"

declare i64 @strlen(ptr)

define linkonce_odr i64 @measure(ptr %s) {
  %n = call i64 @strlen(ptr %s)
  ret i64 %n
}

define weak i64 @replaceable(ptr %s) {
  %n = call i64 @strlen(ptr %s)
  ret i64 %n
}

define i64 @outlined(ptr %s) noinline {
  %n = call i64 @strlen(ptr %s)
  ret i64 %n
}

define i64 @freestanding(ptr %s) {
  %n = call i64 @strlen(ptr %s) nobuiltin
  ret i64 %n
}

; CHECK-LABEL: define i64 @literals(
; CHECK: call i64 @measure.measured(ptr %{{.*}}, i64 %
define i64 @literals(i32 %x) {
  switch i32 %x, label %c [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.n = call i64 @measure(ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @measure(ptr @three)
  ret i64 %b.n
c:
  %c.n = call i64 @measure(ptr @nul)
  ret i64 %c.n
}

; CHECK-LABEL: define i64 @not_constant(
; CHECK: call i64 @measure(ptr %
define i64 @not_constant(i32 %x) {
  switch i32 %x, label %c [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.n = call i64 @measure(ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @measure(ptr @three)
  ret i64 %b.n
c:
  %c.n = call i64 @measure(ptr @writable)
  ret i64 %c.n
}

; CHECK-LABEL: define i64 @calls_replaceable(
; CHECK: call i64 @replaceable(ptr %
define i64 @calls_replaceable(i32 %x) {
  switch i32 %x, label %c [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.n = call i64 @replaceable(ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @replaceable(ptr @three)
  ret i64 %b.n
c:
  %c.n = call i64 @replaceable(ptr @nul)
  ret i64 %c.n
}

; CHECK-LABEL: define i64 @calls_outlined(
; CHECK: call i64 @outlined(ptr %
define i64 @calls_outlined(i32 %x) {
  switch i32 %x, label %c [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.n = call i64 @outlined(ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @outlined(ptr @three)
  ret i64 %b.n
c:
  %c.n = call i64 @outlined(ptr @nul)
  ret i64 %c.n
}

; CHECK-LABEL: define i64 @calls_freestanding(
; CHECK: call i64 @freestanding(ptr %
define i64 @calls_freestanding(i32 %x) {
  switch i32 %x, label %c [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.n = call i64 @freestanding(ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @freestanding(ptr @three)
  ret i64 %b.n
c:
  %c.n = call i64 @freestanding(ptr @nul)
  ret i64 %c.n
}

define linkonce_odr i64 @copy(ptr %to, ptr %s) {
  %n = call i64 @strlen(ptr %s)
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %s, i64 %n, i1 false)
  ret i64 %n
}

; CHECK-LABEL: define i64 @copies(
; CHECK: call i64 @copy.measured(
define i64 @copies(i32 %x, ptr %to) {
  switch i32 %x, label %b [
    i32 1, label %a
    i32 55555, label %a
  ]
a:
  %a.n = call i64 @copy(ptr %to, ptr @three)
  ret i64 %a.n
b:
  %b.n = call i64 @copy(ptr %to, ptr @eleven)
  ret i64 %b.n
}

; CHECK-LABEL: define i64 @copies_short(
; CHECK: call i64 @[[SHORT:copy.measured.[0-9]+]](
define i64 @copies_short(i32 %x, ptr %to) {
  switch i32 %x, label %b [
    i32 1, label %a
    i32 55555, label %a
  ]
a:
  %a.n = call i64 @copy(ptr %to, ptr @one)
  ret i64 %a.n
b:
  %b.n = call i64 @copy(ptr %to, ptr @eleven)
  ret i64 %b.n
}

define i32 @main() {
  %a = call i64 @literals(i32 1)
  %b = call i64 @literals(i32 55555)
  %c = call i64 @literals(i32 2)
  %a.wrong = xor i64 %a, 3
  %b.wrong = xor i64 %b, 5
  %c.wrong = xor i64 %c, 2
  %some = or i64 %a.wrong, %b.wrong
  %any = or i64 %some, %c.wrong
  %status = trunc i64 %any to i32
  ret i32 %status
}

; CHECK: define internal i64 @measure.measured(ptr %{{.*}}, i64 [[LENGTH:%[0-9]+]])
; CHECK-NEXT: ret i64 [[LENGTH]]

; Lengths of 5 to 11 are copied as three chunks, with no call of the library.
; CHECK: define internal i64 @copy.measured(
; CHECK-COUNT-3: call void @llvm.memcpy.inline{{.*}}, i64 4, i1 false)
; CHECK-NEXT: ret

; A length of 3 is shorter than any chunk.
; CHECK: define internal i64 @[[SHORT]](
; CHECK-NEXT: call void @llvm.memcpy{{.*}}, i64 %{{.*}}, i1 false)
