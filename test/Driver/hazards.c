// Inputs on which compilers have gone wrong. Each function is compared with an
// unoptimized twin.

// RUN: %clang -O0 -w -c %s -DTWIN -o %t.twin.o
// DEFINE: %{build} = %clang -O2 -w -fpass-plugin=%plugin %remarks \
// DEFINE:   -fverify-intermediate-code %s %t.twin.o -o %t 2>&1
// DEFINE: %{with} = env PERFECT_SWITCH_OPTIONS
// RUN: %{build} && %t
// RUN: %{with}=force %{build} | FileCheck %s && %t
// RUN: %{with}="force;minimal" %{build} | FileCheck %s && %t
// RUN: %{with}="force;method=reversible" %{build} | FileCheck %s && %t
// RUN: %{with}="force;method=chm" %{build} | FileCheck %s && %t
// RUN: %{with}="force;method=trie" %{build} | FileCheck %s && %t

#include "Inputs/keys.h"
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>

#ifdef TWIN
#define FUNCTION(name) int name##_twin(uint64_t input)
#else
#define FUNCTION(name)                                                         \
  int name##_twin(uint64_t);                                                   \
  NOINLINE int name(uint64_t input)
#endif

_Noreturn void give_up(void);

// The hash of so narrow a key wraps.
FUNCTION(three_bits) {
  switch ((unsigned _BitInt(3))input) { CODE(0, 0) CODE(3, 1) CODE(6, 2) }
  return -1;
}

FUNCTION(one_bit) {
  switch ((_Bool)(input & 1)) { CODE(0, 0) CODE(1, 1) }
  return -1;
}

FUNCTION(every_value) {
  switch (input & 3) { CODE(0, 0) CODE(1, 1) CODE(2, 2) CODE(3, 3) }
  return -1;
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}} rewrote
FUNCTION(odd_width) {
  switch ((unsigned _BitInt(37))input) { CASES(VALUE) }
  return -1;
}

#define WIDE(key, position) CODE((__int128)key << 64, position)
// CHECK-DAG: :[[@LINE+2]]:{{.*}} wider than 64 bits
FUNCTION(wide) {
  switch ((__int128)input << 64 | input >> 63) { CASES(WIDE) }
  return -1;
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}} rewrote
FUNCTION(outside_known_range) {
  switch (input % 20012) { CASES(VALUE) }
  return -1;
}

// Narrowed to eight bits, half of these look negative.
#define NARROW(key, position) VALUE((position * 18), position)
// CHECK-DAG: :[[@LINE+2]]:{{.*}} rewrote
FUNCTION(either_side_of_sign) {
  switch ((uint8_t)input) { CASES(NARROW) }
  return -1;
}

// CHECK-DAG: :[[@LINE+2]]:{{.*}} rewrote
FUNCTION(noreturn_default) {
  switch (input) { CASES(VALUE) }
  give_up();
}

// CHECK-DAG: :[[@LINE+3]]:{{.*}} rewrote
FUNCTION(shared_successors) {
  int first = input, second = 0;
  switch (input) {
  case 3:
  case 9000:
    first = 5;
  case 170:
  case 65537:
    second = 8;
  default:
  case 1021:
    __asm__ volatile("" : "+r"(first));
  case 4099:
  case 700001:
    break;
  }
  return first ^ second;
}

#define AGAIN(key, position)                                                   \
  case key:                                                                    \
    input = position % 2 ? 4 : key == 3 ? 170 : 3;                             \
    continue;
// CHECK-DAG: :[[@LINE+3]]:{{.*}} rewrote
FUNCTION(loops_to_itself) {
  for (int steps = 0;; ++steps) {
    switch (input) { CASES(AGAIN) }
    return steps;
  }
}

#ifndef TWIN
static jmp_buf escape;

void give_up(void) { longjmp(escape, 1); }

static int run(int (*function)(uint64_t), uint64_t input) {
  return setjmp(escape) ? -2 : function(input);
}

static int differs(const char *name, int (*function)(uint64_t),
                   int (*twin)(uint64_t)) {
#define KEY(key, position) key,
  static const uint64_t starts[] = {CASES(KEY) 1ull << 32, 1ull << 37, 0};
  for (unsigned i = 0; i < sizeof(starts) / sizeof(*starts); ++i)
    for (uint64_t input = starts[i] - 300; input != starts[i] + 300; ++input)
      if (run(function, input) != run(twin, input))
        return printf("%s differs on %llu\n", name, (unsigned long long)input);
  return 0;
}

#define DIFFERS(name) differs(#name, name, name##_twin)
int main(void) {
  return DIFFERS(three_bits) || DIFFERS(one_bit) || DIFFERS(every_value) ||
         DIFFERS(odd_width) || DIFFERS(wide) || DIFFERS(outside_known_range) ||
         DIFFERS(either_side_of_sign) || DIFFERS(noreturn_default) ||
         DIFFERS(shared_successors) || DIFFERS(loops_to_itself);
}
#endif
