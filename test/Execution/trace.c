// The runner of searches sees a side effect that differs, and not only the last
// one or the result. The campaign is run for the runner and its locales.
// REQUIRES: host-x86_64
// RUN: %campaign scans --count 10 --options force
// DEFINE: %{build} = %clang -I %S/Inputs/searches %s %t.campaign/support/runner.o
// DEFINE: %{run} = env LOCPATH=%t.campaign/support
// RUN: %{build} -DFIRST=1 -o %t.one && %{build} -DFIRST=2 -o %t.two
// RUN: %{run} %t.one < /dev/null > %t.expected
// RUN: %{run} %t.one < %t.expected
// RUN: %{run} not %t.two < %t.expected 2>&1 | FileCheck %s
// CHECK: a different result or trace

#include "interface.h"

static uint64_t search(char *s, size_t n, uint64_t a, uint64_t b, uint64_t c,
                       unsigned flags) {
  note(FIRST);
  note(3);
  return 0;
}

// No words, and one point at the origin.
static const char inputs[13] = {[9] = 1};
const struct search searches[] = {{search, inputs}, {0}};
