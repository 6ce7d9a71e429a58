; The pass knows when it runs in a link, where a new call may find no routine.

; DEFINE: %{print} = %opt -disable-output -print-pipeline-passes %s
; RUN: %{print} -passes='thinlto<O2>' | FileCheck %s
; RUN: %{print} -passes='lto<O2>' | FileCheck %s
; CHECK: perfect-switch<post-link>

; DEFINE: %{check} = FileCheck %s -check-prefix=COMPILE -implicit-check-not=post-link
; RUN: %{print} -passes='default<O2>' | %{check}
; RUN: %{print} -passes='thinlto-pre-link<O2>' | %{check}
; RUN: %{print} -passes='lto-pre-link<O2>' | %{check}
; COMPILE: perfect-switch{{[<,]}}
