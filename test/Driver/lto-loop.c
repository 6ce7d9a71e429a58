// ThinLTO's compile step comes before the vectorizer, so it leaves a small
// switch to the link step if it is in an innermost loop, or in a helper that
// another file may inline into one.

// DEFINE: %{clang} = %clang -O2 -fPIC -fpass-plugin=%plugin %remarks
// RUN: %{clang} -flto=thin -Rpass-analysis=perfect-switch -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s -check-prefix=LEFT
// RUN: %{clang} -flto=thin -fuse-ld=lld -Wl,--load-pass-plugin=%plugin \
// RUN:   -shared %t.o -o %t.so 2>&1 | FileCheck %s
// RUN: %{clang} -flto -c %s -o %t.o 2>&1 | FileCheck %s

// LEFT-COUNT-2:  left switch of 12 cases alone: {{.*}} left to the link step
// LEFT-NOT:      rewrote
// CHECK-COUNT-2: rewrote switch of 12 cases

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

int is_known(int key) { return value(key) >= 0; }
