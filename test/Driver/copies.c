// A copy of constant length is a few moves, and one of variable length a call.
// Merging such cases would make memcpy call itself, and would undo the very
// purpose of a switch on the length.

// DEFINE: %{compile} = -O2 -fpass-plugin=%plugin -S %s -o -
// DEFINE: %{check} = FileCheck %s --implicit-check-not="{{(call|jmp).*(mem|pow)}}"
// RUN: %clang %{compile} | %{check}
// RUN: %clang %{compile} -Os -ffreestanding -DFREESTANDING | %{check}
// RUN: %forced %{compile} -ffreestanding -DFREESTANDING | %{check}

#include <stddef.h>

#define LENGTHS(X) X(1) X(2) X(4) X(8) X(12) X(16) X(24) X(32) X(48) X(64)
#define SWITCH(X)                                                              \
  switch (length) { LENGTHS(X) }                                               \
  return to

#define COPY(n)                                                                \
  case n:                                                                      \
    return __builtin_memcpy(to, from, n);
// CHECK-LABEL: memcpy:
void *memcpy(void *to, const void *from, size_t length) { SWITCH(COPY); }

#define MOVE(n)                                                                \
  case n:                                                                      \
    return __builtin_memmove(to, from, n);
void *move(void *to, const void *from, size_t length) { SWITCH(MOVE); }

#define FILL(n)                                                                \
  case n:                                                                      \
    return __builtin_memset(to, 7, n);
void *fill(void *to, size_t length) { SWITCH(FILL); }

#ifndef __OPTIMIZE_SIZE__
// Multiplied out, a power may round differently than in the library.
#define POWER(n)                                                               \
  case n:                                                                      \
    return __builtin_powi(to, n + 2);
double power(double to, size_t length) { SWITCH(POWER); }
#endif

#ifdef FREESTANDING
// There may be no library to call.
#define TEXT(n)                                                                \
  case n:                                                                      \
    return __builtin_memcpy(to, #n " and more", n % 7 + 3);
void *text(void *to, size_t length) { SWITCH(TEXT); }
#endif
