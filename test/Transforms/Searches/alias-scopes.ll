; The store is in a scope that a skipped block declares, so the lookup declares
; it too.
; REQUIRES: x86-registered-target
; RUN: %opt -S -passes='perfect-switch<force>' %s | FileCheck %s
; CHECK: call void @llvm.experimental.noalias.scope.decl(metadata [[SCOPES:![0-9]+]])
; CHECK: @perfect.switch.table
; CHECK: store {{.*}} !alias.scope [[SCOPES]]

target triple = "x86_64-unknown-linux-gnu"

define void @find(i32 %key, ptr %result) {
first:
  %a = icmp eq i32 %key, 7
  br i1 %a, label %end, label %second

second:
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  %b = icmp eq i32 %key, 404
  br i1 %b, label %found, label %third

third:
  %c = icmp eq i32 %key, 869
  br i1 %c, label %found, label %fourth

fourth:
  %d = icmp eq i32 %key, 1910
  br i1 %d, label %found, label %fifth

fifth:
  %e = icmp eq i32 %key, 3408
  br i1 %e, label %found, label %sixth

sixth:
  %f = icmp eq i32 %key, 6692
  br i1 %f, label %found, label %end

found:
  %value = phi i32 [ 17, %second ], [ 4, %third ], [ 29, %fourth ],
                   [ 8, %fifth ], [ 51, %sixth ]
  store i32 %value, ptr %result, !alias.scope !0
  br label %end

end:
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
