// A rewrite needs no routine of the C library or of the compiler's runtime that
// the stock build does without.

// DEFINE: %{flags} =
// DEFINE: %{options} = force
// DEFINE: %{check} = %clang -O2 %{flags} -c %s -o %t.stock.o && \
// DEFINE:   env PERFECT_SWITCH_OPTIONS='%{options}' %clang -O2 %{flags} \
// DEFINE:     -fpass-plugin=%plugin %remarks -c %s -o %t.o 2>&1 \
// DEFINE:     | FileCheck %s && \
// DEFINE:   llvm-nm -uj %t.stock.o > %t.stock && llvm-nm -uj %t.o > %t.new && \
// DEFINE:   not grep -vxFf %t.stock %t.new

// RUN: %{check}
// REDEFINE: %{flags} = -ffast-math
// RUN: %{check}
// REDEFINE: %{flags} = -m32 -Oz -fno-pic
// RUN: %{check}
// REDEFINE: %{flags} = --target=thumbv6m-none-eabi
// RUN: %if arm-registered-target %{ %{check} %}
// REDEFINE: %{flags} = --target=thumbv7m-none-eabi -Oz
// RUN: %if arm-registered-target %{ %{check} %}
// REDEFINE: %{flags} = --target=riscv32 -march=rv32imc -Oz
// RUN: %if riscv-registered-target %{ %{check} %}
// REDEFINE: %{flags} = --target=riscv64 -march=rv64gc
// RUN: %if riscv-registered-target %{ %{check} %}

// These two methods shift and multiply the whole of a 64-bit key.
// REDEFINE: %{options} = force;method=trie
// REDEFINE: %{flags} = -m32 -Oz -fno-pic
// RUN: %{check}
// REDEFINE: %{options} = force;method=chm
// REDEFINE: %{flags} = --target=thumbv6m-none-eabi
// RUN: %if arm-registered-target %{ %{check} %}

// CHECK: rewrote switch of 12 cases

#include "Inputs/keys.h"

#define FUNCTION(type, name, parameters, arm)                                  \
  type name parameters {                                                       \
    switch (key) { CASES(arm) }                                                \
    return 0;                                                                  \
  }

#define COMPARE(key, position)                                                 \
  case key:                                                                    \
    return !__builtin_memcmp(text, #key "...............", position + 2);
FUNCTION(int, compare, (int key, const char *text), COMPARE)

#define COPY(key, position)                                                    \
  case key:                                                                    \
    __builtin_memcpy(__builtin_assume_aligned(to, 8), #key "................", \
                     16);                                                      \
    return 1;
#if !defined(__thumb__) && __riscv_xlen != 32
FUNCTION(int, copy, (int key, void *to), COPY)
#endif

#define SHIFT(key, position)                                                   \
  case key:                                                                    \
    return value << (position + 3);
FUNCTION(long long, shift, (int key, long long value), SHIFT)

#define SCALE(key, position)                                                   \
  case key:                                                                    \
    return __builtin_ldexp(value, position + 2);
FUNCTION(double, scale, (int key, double value), SCALE)

#define LEAST(key, position)                                                   \
  case key:                                                                    \
    return __builtin_fmin(value, position + 2);
FUNCTION(double, least, (int key, double value), LEAST)

#define RAISE(key, position)                                                   \
  case key:                                                                    \
    return __builtin_powi(value, position + 17);
FUNCTION(double, power, (int key, double value), RAISE)

FUNCTION(int, value, (int key), VALUE)

#define WIDE(key, position) VALUE(key * 0x1234567ULL, position)
FUNCTION(int, wide, (unsigned long long key), WIDE)
