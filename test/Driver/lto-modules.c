// Lookups that are rewritten in one module and inlined into others, which lld
// compiles on several threads. The result does not depend on their number.

// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = -O2 -fPIC -flto=thin -c %s
// DEFINE: %{link} = env PERFECT_SWITCH_OPTIONS=force %clang -O2 -flto=thin \
// DEFINE:   -fuse-ld=lld 0.o 1.o 2.o 3.o
// DEFINE: %{load} = -Wl,--load-pass-plugin=%plugin

// RUN: %forced %{compile} -DPART=0 -o 0.o %remarks 2>&1 | FileCheck %s
// RUN: %forced %{compile} -DPART=1 -o 1.o
// RUN: %forced %{compile} -DPART=2 -o 2.o
// RUN: %forced %{compile} -DPART=3 -o 3.o
// RUN: %{link} -o compiled && ./compiled
// RUN: %{link} %{load} -o both && ./both
// RUN: %{link} %{load} -shared -Wl,-z,text -o library.so

// RUN: %clang %{compile} -DPART=0 -o 0.o
// RUN: %clang %{compile} -DPART=1 -o 1.o
// RUN: %clang %{compile} -DPART=2 -o 2.o
// RUN: %clang %{compile} -DPART=3 -o 3.o
// RUN: %{link} %{load} -Wl,--thinlto-jobs=1 %remarks -o one 2>&1 | FileCheck %s
// RUN: %{link} %{load} -Wl,--thinlto-jobs=4 -o four && ./four
// RUN: cmp one four

// CHECK: rewrote switch of 12 cases

#include "Inputs/keys.h"
#include <string.h>

#define JOIN(a, b) a##b
#define NUMBERED(name, number) JOIN(name, number)

const char *name(int key);
int check1(void), check2(void), check3(void);

#if PART == 0
__attribute__((visibility("hidden"), always_inline)) const char *name(int key) {
  switch (key) { CASES(NAME) }
  return 0;
}

int main(void) { return check1() || check2() || check3(); }
#else
static volatile int zero;

// A constant key lets the optimizer read the table, a variable one does not.
#define TEST(key, position)                                                    \
  if (strcmp(name(key), "name " #key) || name(key + PART) ||                   \
      name(key + zero) != name(key) || name(key + PART + zero))                \
    return 1;
NOINLINE int NUMBERED(check, PART)(void) {
  CASES(TEST)
  return 0;
}
#endif
