// Code that counts its own branches is rewritten, and counts what it did.

// RUN: rm -rf %t && mkdir -p %t/stock %t/new
// DEFINE: %{flags} =
// DEFINE: %{run} = cd %t/stock && %clang -O2 %{flags} %s -o a && ./a && \
// DEFINE:   cd %t/new && %forced -O2 %{flags} %remarks %s -o a 2>&1 \
// DEFINE:   | FileCheck %s && ./a && cd %t
// DEFINE: %{show} = llvm-profdata show --all-functions --counts
// DEFINE: %{compare} = %{show} stock/counts > stock.txt && \
// DEFINE:   %{show} new/counts > new.txt && diff stock.txt new.txt

// REDEFINE: %{flags} = --coverage
// RUN: %{run} && cmp stock/a-counters.gcda new/a-counters.gcda
// REDEFINE: %{flags} = -fprofile-instr-generate=counts -fcoverage-mapping
// RUN: %{run} && %{compare}
// REDEFINE: %{flags} = -fprofile-generate -Xclang -fprofile-instrument-path=counts
// RUN: %{run} && %{compare}

// CHECK: rewrote {{switch|search}} of 12 cases

#include "Inputs/keys.h"

NOINLINE int value(int key) {
  switch (key) { CASES(VALUE) }
  return -1;
}

static volatile int zero, sink;

#define VISIT(key, position)                                                   \
  for (int round = 0; round <= position; ++round)                              \
    sink = value(key + zero) + value(round + zero);
int main(void) { CASES(VISIT) }
