target triple = "x86_64-unknown-linux-gnu"

declare void @a()
declare void @b()
declare void @c()
declare void @d()
declare void @e()
declare void @f()
declare void @miss()

define void @dispatch(i32 %x) {
entry:
  switch i32 %x, label %miss [
    i32 3, label %a
    i32 100, label %b
    i32 5000, label %c
    i32 77777, label %d
    i32 123456, label %e
    i32 -5, label %f
  ]
a:
  call void @a()
  ret void
b:
  call void @b()
  ret void
c:
  call void @c()
  ret void
d:
  call void @d()
  ret void
e:
  call void @e()
  ret void
f:
  call void @f()
  ret void
miss:
  call void @miss()
  ret void
}
