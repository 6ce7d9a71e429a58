target triple = "x86_64-unknown-linux-gnu"

define i32 @value(i32 %x) {
entry:
  switch i32 %x, label %end [
    i32 3, label %a
    i32 100, label %b
    i32 5000, label %c
    i32 77777, label %d
    i32 123456, label %e
    i32 -5, label %f
  ]
a:
  br label %end
b:
  br label %end
c:
  br label %end
d:
  br label %end
e:
  br label %end
f:
  br label %end
end:
  %r = phi i32 [ 0, %entry ], [ 1000, %a ], [ 22, %b ], [ 37, %c ],
               [ 4000, %d ], [ 99, %e ], [ 7, %f ]
  ret i32 %r
}
