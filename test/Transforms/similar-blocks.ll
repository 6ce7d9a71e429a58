; Arms that differ only in constants become one, which keeps only the promises
; that all of them made.
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s

target triple = "x86_64-unknown-linux-gnu"

declare void @sink(ptr, i32)
declare void @other(ptr, i32)
declare i32 @personality(...)

; CHECK-LABEL: @intersection(
; CHECK-NOT:  switch i32
; CHECK:      [[FIELD:%.*]] = getelementptr i8, ptr %p, i64 %
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr [[FIELD]], align 2{{$}}
; CHECK-NEXT: [[NEW:%.*]] = add nsw i32 [[OLD]], %
; CHECK-NEXT: call void @sink(ptr nonnull [[FIELD]], i32 [[NEW]])
; CHECK-NOT:  call
; CHECK:      }
define void @intersection(i32 %x, ptr %p) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  %a.field = getelementptr inbounds i8, ptr %p, i64 8
  %a.old = load i32, ptr %a.field, align 8, !range !{i32 0, i32 10}
  %a.new = add nuw nsw i32 %a.old, 5
  call void @sink(ptr nonnull dereferenceable(64) %a.field, i32 noundef %a.new)
  br label %end
b:
  %b.field = getelementptr i8, ptr %p, i64 70
  %b.old = load i32, ptr %b.field, align 2
  %b.new = add nsw i32 %b.old, -900
  call void @sink(ptr nonnull dereferenceable(4) %b.field, i32 %b.new)
  br label %end
end:
  ret void
}

; Each arm has a temporary of its own; one is enough.
; CHECK-LABEL: @temporaries(
; CHECK:     alloca
; CHECK-NOT: alloca
; CHECK:     call void @sink(ptr %first, i32 %
; CHECK-NOT: @sink
; CHECK:     }
define void @temporaries(i32 %x) {
  %first = alloca i64
  %second = alloca i64
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @llvm.lifetime.start.p0(i64 8, ptr %first)
  call void @sink(ptr %first, i32 5)
  call void @llvm.lifetime.end.p0(i64 8, ptr %first)
  br label %end
b:
  call void @llvm.lifetime.start.p0(i64 8, ptr %second)
  call void @sink(ptr %second, i32 900)
  call void @llvm.lifetime.end.p0(i64 8, ptr %second)
  br label %end
end:
  ret void
}

; CHECK-LABEL: @invokes(
; CHECK:      invoke void @sink(ptr %p, i32 %
; CHECK-NEXT:   to label %end unwind label %pad
; CHECK-NOT:  invoke
; CHECK:      pad:
; CHECK-NEXT: phi i32 [ %
define i32 @invokes(i32 %x, ptr %p) personality ptr @personality {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  invoke void @sink(ptr %p, i32 5) to label %end unwind label %pad
b:
  invoke void @sink(ptr %p, i32 900) to label %end unwind label %pad
pad:
  %which = phi i32 [ 1, %a ], [ 2, %b ]
  %exception = landingpad { ptr, i32 } cleanup
  ret i32 %which
end:
  ret i32 0
}

; Lengths of 5 and 11 become three chunks of 4, not a library call.
; CHECK-LABEL: @short_copies(
; CHECK-COUNT-3: @llvm.memcpy.inline.p0.p0.i64({{.*}}, i64 4, i1 false)
; CHECK-NOT:     @llvm.memcpy
; CHECK:         }
define void @short_copies(i32 %x, ptr %p, ptr %q) {
  switch i32 %x, label %end [
    i32 1, label %a
    i32 55555, label %b
  ]
a:
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 5, i1 false)
  br label %end
b:
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 11, i1 false)
  br label %end
end:
  ret void
}
