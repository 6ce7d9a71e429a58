// ThinLTO's compile step comes before the vectorizer, so it leaves a small
// switch in an innermost loop to the link step.

// DEFINE: %{clang} = %clang -O2 -fPIC -fpass-plugin=%plugin %remarks
// RUN: %{clang} -flto=thin -c %s -o %t.o 2>&1 | FileCheck %s -check-prefix=LEFT
// RUN: %{clang} -flto=thin -fuse-ld=lld -Wl,--load-pass-plugin=%plugin \
// RUN:   -shared %t.o -o %t.so 2>&1 | FileCheck %s
// RUN: %{clang} -flto -c %s -o %t.o 2>&1 | FileCheck %s

// LEFT: left switch of 12 cases alone: {{.*}} left to the link step
// CHECK: rewrote switch of 12 cases

#include "Inputs/keys.h"

static int value(int key) {
  switch (key) { CASES(VALUE) }
  return -1;
}

int sum(const int *keys, int count) {
  int total = 0;
  for (int i = 0; i < count; ++i)
    total += value(keys[i]);
  return total;
}
