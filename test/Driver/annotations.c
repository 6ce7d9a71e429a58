// Weights, `!unpredictable` and locations pass to the new branches.

// RUN: %forced -O2 -g -S -emit-llvm %s -o - | FileCheck %s

#include "Inputs/keys.h"

// CHECK-LABEL: @expected(
// CHECK: switch i32 {{.*}} [
// CHECK-NEXT: i32 9000, label
// CHECK-NEXT: ], !dbg ![[#]], !prof ![[#WEIGHTS:]]
// CHECK: @perfect.switch.table
int expected(int key) {
  switch (__builtin_expect(key, 9000)) { CASES(CODE) }
  return -1;
}

// CHECK-LABEL: @unpredictable(
// CHECK: @perfect.switch.table{{.*}}, !dbg ![[#PLACE:]]
// CHECK: ], !dbg ![[#PLACE]], !unpredictable
int unpredictable(int key) {
  // CHECK-DAG: ![[#PLACE]] = !DILocation(line: [[@LINE+1]],
  switch (__builtin_unpredictable(key)) { CASES(CODE) }
  return -1;
}

// CHECK-DAG: ![[#WEIGHTS]] = !{!"branch_weights", i32 {{[0-9][0-9]?, i32 [0-9][0-9][0-9]+}}}
