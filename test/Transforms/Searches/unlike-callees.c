// A helper's code is moved into its caller only if LLVM could have inlined it.
// RUN: %clang %{rewrite} -fsanitize=address -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CHECKED --implicit-check-not=rewrote
// RUN: %if aarch64-registered-target %{ %clang %{rewrite} -ffreestanding \
// RUN:   --target=aarch64-linux-gnu -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=SVE %}

#include "tables.h"

static const struct { int key, value; } rows[] = {NUMBERS(ROW)};
#define SEARCH(matches)                                                        \
  for (int i = 0; i != COUNT(rows); ++i)                                       \
    if (matches(tag, rows[i].key))                                             \
      return rows[i].value;                                                    \
  return -1
#define HELPER(...) static __attribute__((noinline, __VA_ARGS__)) int

HELPER(pure) is(const int *tag, int key) { return *tag == key; }
// CHECKED: unlike-callees.c:[[@LINE+2]]:{{.*}} rewrote
// SVE: unlike-callees.c:[[@LINE+1]]:{{.*}} rewrote
int alike(const int *tag) { SEARCH(is); }

#ifdef __aarch64__
#include <arm_sve.h>
HELPER(target("sve")) fits(const int *tag, int key) {
  return svcntb() == key;
}
// SVE-NOT: rewrote
int by_vector_size(const int *tag) { SEARCH(fits); }
#else
HELPER(no_sanitize("address")) peeks(const int *tag, int key) {
  return *tag == key;
}
int by_poisoned_tag(const int *tag) { SEARCH(peeks); }
#endif
