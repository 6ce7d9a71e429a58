// Each turn chooses between the last turn's choices. As a tree, that would have
// 2^40 leaves, and the compiler would never finish.
// RUN: %clang %{rewrite} -S -emit-llvm %s -o - | FileCheck %s

#include "tables.h"

static const struct { int key, value; } rows[] = {NUMBERS(ROW)};
__attribute__((noinline)) int same(const int *a, const int *b) {
  return *a == *b;
}

// CHECK-LABEL: define {{.*}} @find(
// CHECK: call {{.*}} @same(
int find(int key, const int *flips, const int *p, const int *q) {
  int sum = 0;
  for (int i = 0; i != COUNT(rows); ++i) {
    const int *first = flips[i] ? q : p, *second = flips[i] ? p : q;
    p = first, q = second;
    int found;
    {
      int copy = key;
      found = same(&copy, &rows[i].key);
      sum += *p;
    }
    if (found)
      return rows[i].value + sum;
  }
  return *q;
}
