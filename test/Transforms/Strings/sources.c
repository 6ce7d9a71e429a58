// Each way to write a chain in C becomes one lookup, with no branch left.
// RUN: %clang %{rewrite} -S -emit-llvm %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK --implicit-check-not=' cases '
// RUN: FileCheck %s --input-file=%t.ll --implicit-check-not='{{ br | switch }}' \
// RUN:   --implicit-check-not='{{call.*@(strcmp|bcmp|memcmp)}}'
//
// A second run changes nothing.
// RUN: %opt -S %t.ll -o %t.before
// RUN: %opt -S -passes='perfect-switch<force>' %t.ll -o %t.after
// RUN: diff %t.before %t.after

#include "PerfectSwitch/Control.h"
#include "words.h"
#include <string.h>

#define STRCMP(word, value) if (!strcmp(s, word)) return value;
#define ROW(word, value) {word, value},

// The length is bounded by the longest literal and its NUL.
// REMARK: sources.c:[[#@LINE+3]]:{{.*}} rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @terminated(
// CHECK: call i64 @strnlen(ptr %0, i64 17)
int terminated(const char *s) { WORDS(STRCMP) return 0; }

// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @sized(
// CHECK-NOT: @strnlen
int sized(const char *s, size_t n) {
#define MEMCMP(word, value)                                                    \
  if (n == sizeof(word) - 1 && !memcmp(s, word, sizeof(word) - 1)) return value;
  WORDS(MEMCMP)
  return 0;
}

// LLVM compares the old length with one more than each literal's.
// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @after_first_byte(
int after_first_byte(const char *s, size_t n) {
  ++s, --n;
  WORDS(MEMCMP)
  return 0;
}

// REMARK: rewrote string chain of 12 cases with simple (membership form)
// CHECK-LABEL: @group(
int group(const char *s) {
#define OR(word, value) !strcmp(s, word) ||
  return WORDS(OR) 0;
}

// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @variable_default(
int variable_default(const char *s, int otherwise) {
  WORDS(STRCMP)
  return otherwise;
}

// Here LLVM turns strcmp into bcmp and wide loads, which are nearly as fast.
// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @array(
_Alignas(8) char token[64];
PERFECT_SWITCH_FORCE int array(void) {
  const char *s = token;
  WORDS(STRCMP)
  return 0;
}

// The first of two equal literals wins, so each word counts once.
// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @counted_loop(
int counted_loop(const char *s) {
  static const struct { char name[20]; int value; } rows[] = {
      WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW)};
  for (size_t i = 0; i != sizeof rows / sizeof *rows; ++i)
    if (!strcmp(rows[i].name, s))
      return rows[i].value;
  return -1;
}

// REMARK: rewrote string chain of 12 cases with simple (value form)
// CHECK-LABEL: @loop_to_sentinel(
const void *loop_to_sentinel(const char *s) {
  static const struct row { const char *name; int value; } rows[] = {
      WORDS(ROW) {0, 0}};
  const struct row *row = rows;
#pragma nounroll
  while (row->name && strcmp(s, row->name))
    ++row;
  return row;
}
