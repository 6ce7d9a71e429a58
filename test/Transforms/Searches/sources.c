// Each way to write a chain in C becomes one lookup. The only branches left are
// those for a C string near the end of a page.
// RUN: %clang %{rewrite} -S -emit-llvm %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK --implicit-check-not=' cases '
// RUN: FileCheck %s --input-file=%t.ll --implicit-check-not='{{ br i1 | switch }}' \
// RUN:   --implicit-check-not='{{call.*@(strcmp|bcmp|memcmp)}}'
//
// A second run changes nothing.
// RUN: %{settled}
// RUN: %opt -S -passes='perfect-switch<force>' %t.ll | diff %t.before -

#include "PerfectSwitch/Control.h"
#include "words.h"
#include <string.h>

#define STRCMP(word, value) if (!strcmp(s, word)) return value;
#define ROW(word, value) {word, value},

// The length is bounded by the longest literal and its NUL.
// REMARK: sources.c:[[#@LINE+10]]:{{.*}} rewrote string chain of 12 cases with {{.*}} (value form)
// CHECK-LABEL: @terminated(
// CHECK:      and {{.*}}, 4095
// CHECK-NEXT: icmp ugt {{.*}}, 4079
// CHECK-NEXT: br i1 {{.*}} !prof
// CHECK-COUNT-2: br i1
// CHECK:      call {{.*}} @perfect.switch.follow.{{[0-9A-F]+}}(
// CHECK-NEXT: br i1
// CHECK-COUNT-2: call <16 x i8> asm "movdqa $1, $0"
// CHECK-NOT:  @memchr
int terminated(const char *s) { WORDS(STRCMP) return 0; }

// REMARK: rewrote string chain of 12 cases with {{.*}} (value form)
// CHECK-LABEL: @sized(
// CHECK-NOT: @memchr
int sized(const char *s, size_t n) {
#define MEMCMP(word, value)                                                    \
  if (n == sizeof(word) - 1 && !memcmp(s, word, sizeof(word) - 1)) return value;
  WORDS(MEMCMP)
  return 0;
}

// LLVM compares the old length with one more than each literal's.
// REMARK: rewrote string chain of 12 cases with {{.*}} (value form)
// CHECK-LABEL: @after_first_byte(
int after_first_byte(const char *s, size_t n) {
  ++s, --n;
  WORDS(MEMCMP)
  return 0;
}

// REMARK: rewrote string chain of 12 cases with {{.*}} (membership form)
// CHECK-LABEL: @group(
// CHECK: br i1 {{.*}} !prof
// CHECK-COUNT-3: br i1
int group(const char *s) {
#define OR(word, value) !strcmp(s, word) ||
  return WORDS(OR) 0;
}

// REMARK: rewrote string chain of 12 cases with {{.*}} (value form)
// CHECK-LABEL: @variable_default(
// CHECK: br i1 {{.*}} !prof
// CHECK-COUNT-3: br i1
int variable_default(const char *s, int otherwise) {
  WORDS(STRCMP)
  return otherwise;
}

// Here LLVM turns strcmp into bcmp and wide loads, which are nearly as fast.
// REMARK: rewrote string chain of 12 cases with {{.*}} (value form)
// CHECK-LABEL: @array(
_Alignas(8) char token[64];
PERFECT_SWITCH_FORCE int array(void) {
  const char *s = token;
  WORDS(STRCMP)
  return 0;
}

// The first of two equal literals wins, so each word counts once.
// A loop is small, and stays for the end of a page.
// REMARK: rewrote string chain of 12 cases in 'rows' with {{.*}} (value form)
// CHECK-LABEL: @counted_loop(
// CHECK:         br i1 {{.*}} !llvm.loop
// CHECK:         br i1 {{.*}} !prof
// CHECK-COUNT-2: br i1
// CHECK:         call {{.*}} @strcmp(
// CHECK:         br i1
int counted_loop(const char *s) {
  static const struct { char name[20]; int value; } rows[] = {
      WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW) WORDS(ROW)};
  for (size_t i = 0; i != sizeof rows / sizeof *rows; ++i)
    if (!strcmp(rows[i].name, s))
      return rows[i].value;
  return -1;
}

// REMARK: rewrote string chain of 12 cases in 'rows' with {{.*}} (value form)
// CHECK-LABEL: @loop_to_sentinel(
// CHECK:         br i1 {{.*}} !prof
// CHECK-COUNT-2: br i1
// CHECK:         call {{.*}} @strcmp(
// CHECK-COUNT-2: br i1
const void *loop_to_sentinel(const char *s) {
  static const struct row { const char *name; int value; } rows[] = {
      WORDS(ROW) {0, 0}};
  const struct row *row = rows;
#pragma nounroll
  while (row->name && strcmp(s, row->name))
    ++row;
  return row;
}

// CHECK-LABEL: define internal {{.*}} @perfect.switch.follow.{{[0-9A-F]+}}(
// CHECK-COUNT-4: br i1
