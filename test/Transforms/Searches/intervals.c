// Ranges stay ranges, however they are searched, and need no branch.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: not grep -E ' br i1 | switch ' %t.ll
// RUN: %{settled}

#include "tables.h"

static const struct { unsigned low, high; } ranges[] = {RANGES(ROW)};

// CHECK-LABEL: in bisection on
// CHECK: 3683..5183 -> {{.*}} 1{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in membership form
int bisection(unsigned c) {
  int low = 0, high = COUNT(ranges);
  while (low < high) {
    int middle = (low + high) / 2;
    if (c > ranges[middle].high)
      low = middle + 1;
    else if (c < ranges[middle].low)
      high = middle;
    else
      return 1;
  }
  return 0;
}

// CHECK-LABEL: in linear on
// CHECK: 3683..5183 -> {{.*}} 12{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int linear(unsigned c) {
  for (int i = 0; i != COUNT(ranges) && c >= ranges[i].low; ++i)
    if (c <= ranges[i].high)
      return i;
  return -1;
}

// CHECK-LABEL: in chain on
// CHECK: 3683..5183 -> {{.*}} 2{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in value form
#define WITHIN(low, high) if (c >= low && c <= high) return low % 7 + 1;
int chain(unsigned c) { RANGES(WITHIN) return 0; }

// CHECK-LABEL: in cases on
// CHECK: 3683..5183 -> {{.*}} 1{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in membership form
#define CASE(low, high) case low ... high:
int cases(unsigned c) {
  switch (c) { RANGES(CASE) return 1; }
  return 0;
}
