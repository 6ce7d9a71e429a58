// Thumb-1 multiplies and shifts 64 bits in pieces, and links with no runtime.

// REQUIRES: qemu-arm, arm-registered-target
// DEFINE: %{method} =
// DEFINE: %{check} = env PERFECT_SWITCH_OPTIONS='force;method=%{method}' %clang \
// DEFINE:   --target=thumbv6m-none-eabi -O2 -fpass-plugin=%plugin %remarks \
// DEFINE:   -fno-unwind-tables -c %s -o %t.o 2>&1 | FileCheck %s && \
// DEFINE:   %lld %t.o -o %t && qemu-arm -cpu max %t
// REDEFINE: %{method} = chm
// RUN: %{check}
// REDEFINE: %{method} = trie
// RUN: %{check}

// CHECK: rewrote switch of 12 cases

#include "Inputs/keys.h"

#define SPREAD 0x123456789ULL
#define WIDE(key, position)                                                    \
  case key * SPREAD:                                                           \
    return key % 97;
NOINLINE int find(unsigned long long key) {
  switch (key) { CASES(WIDE) }
  return -1;
}

static volatile int zero;

#define TEST(key, position)                                                    \
  wrong |= find(key * SPREAD + zero) != key % 97 ||                            \
           find(key * SPREAD + 1 + zero) != -1;
void _start(void) {
  int wrong = 0;
  CASES(TEST)
  __asm__ volatile("movs r0, %0; movs r7, #1; svc 0" : : "l"(wrong) : "r0");
}
