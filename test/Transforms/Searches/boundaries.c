// Where a chain ends.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang %{rewrite} -S -emit-llvm %s \
// RUN:   -o %t.ll 2>&1 | FileCheck %s --implicit-check-not='string chain'
//
// Tests that stay reachable get no lookup of their own, now or in a second run.
// RUN: %opt -disable-output -passes='perfect-switch<force>' %t.ll \
// RUN:   -pass-remarks=perfect-switch 2>&1 | count 0

#include <string.h>

#define TEST(word, value) if (!strcmp(s, word)) return value;
#define FIRST TEST("alpha", 5) TEST("beta", 9) TEST("gamma", 2)
#define REST TEST("delta", 7) TEST("epsilon", 1) TEST("zeta", 8) TEST("eta", 3)

void effect(int);

// CHECK: rewrote string chain of 3 cases
// CHECK: rewrote string chain of 4 cases
int call_between(const char *s) { FIRST effect(0); REST return 0; }

// CHECK: rewrote string chain of 3 cases
// CHECK: rewrote string chain of 4 cases
int store_between(const char *s, char *p) { FIRST *p = 0; REST return 0; }

// CHECK: rewrote string chain of 3 cases
// CHECK: rewrote string chain of 4 cases
int volatile_between(const char *s, volatile int *p) { FIRST *p; REST return 0; }

// A prefix is one more key of the same lookup.
// CHECK: rewrote string chain of 8 cases
int prefix_between(const char *s) {
  FIRST
  if (!strncmp(s, "delet", 5))
    return 6;
  REST
  return 0;
}

// CHECK: rewrote string chain of 3 cases
// CHECK: rewrote string chain of 4 cases
int two_strings(const char *s, const char *t) { FIRST s = t; REST return 0; }

// A test of the first byte divides the misses, and does not end the chain.
// CHECK: rewrote string chain of 7 cases
int first_byte_between(const char *s) {
  FIRST
  if (*s == '-')
    return 6;
  REST
  return 0;
}

// After a hit, the string may have changed; the later tests are made again.
// CHECK: rewrote string chain of 4 cases
void no_else(const char *s) {
  if (!strcmp(s, "alpha")) effect(1);
  if (!strcmp(s, "beta")) effect(2);
  if (!strcmp(s, "gamma")) effect(3);
  if (!strcmp(s, "delta")) effect(4);
}

// The loop is around the chain, and is no search of a table.
// CHECK: rewrote string chain of 4 cases
int inside_loop(const char *s, int count) {
  for (int i = 0; i != count; ++i) {
    TEST("alpha", 5) TEST("beta", 9)
    effect(!strcmp(s, "gamma") ? 1 : !strcmp(s, "delta") ? 7 : i);
  }
  return 0;
}
