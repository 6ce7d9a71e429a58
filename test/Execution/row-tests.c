// Searches with a detail that is easy to get wrong are rewritten, and then give
// the results and the side effects of the stock build, in the same order.
// DEFINE: %{compile} = %clang -O2 -I %S/../Transforms/Searches/Inputs %s
// RUN: %{compile} -o %t.stock && %t.stock > %t.expected
// RUN: env PERFECT_SWITCH_OPTIONS=print %{compile} -fpass-plugin=%plugin -o %t \
// RUN:   2>&1 | FileCheck %s
// RUN: %t | diff %t.expected -

#include "tables.h"
#include <stdio.h>
#include <string.h>

#define AGAIN(name, value) {name, value / 2},
static const struct row { const char *name; int since; } rows[] = {
    NAMES(ROW) NAMES(AGAIN)};
#define SEARCH(test)                                                           \
  for (int i = 0; i != COUNT(rows); ++i)                                       \
    if (test)                                                                  \
      return i;                                                                \
  return -1

NOINLINE static int accepts(int row) { return printf("(%d)", row), row % 3; }
static int find(const char *s) { SEARCH(!strcmp(s, rows[i].name)); }

// CHECK-DAG: in behind_if on
NOINLINE void behind_if(const char *s) {
  if (s)
    accepts(find(s));
}

// CHECK-DAG: in measured on
NOINLINE int measured(const char *s) {
  size_t n = strlen(s);
  SEARCH(strlen(rows[i].name) == n && !strncmp(s, rows[i].name, n));
}

// CHECK-DAG: in test_before on
NOINLINE int test_before(const char *s, int version) {
  SEARCH(rows[i].since <= version && !strcmp(s, rows[i].name));
}

// CHECK-DAG: in test_after on
NOINLINE int test_after(const char *s, int version) {
  SEARCH(!strcmp(s, rows[i].name) && rows[i].since <= version);
}

// CHECK-DAG: in effect_on_match on
NOINLINE int effect_on_match(const char *s) {
  SEARCH(!strcmp(s, rows[i].name) && accepts(i));
}

// CHECK-DAG: in masks on
#define OPCODE(bits, value) {value % 2 ? bits & ~15 : bits, value % 2 ? ~15 : ~0},
NOINLINE int masks(int word) {
  static const struct { int bits, mask; } rows[] = {NUMBERS(OPCODE) NUMBERS(OPCODE)};
  SEARCH((word & rows[i].mask) == rows[i].bits && accepts(i));
}

// CHECK-DAG: search in last_test on
#define OR(number, value) key == number ||
NOINLINE int last_test(int key) { return NUMBERS(OR) key == 65000; }

static void show(const char *s) {
  behind_if(s);
  printf("%s %d %d", s, measured(s), effect_on_match(s));
  for (int version = 0; version < 300; version += 60)
    printf(" %d %d", test_before(s, version), test_after(s, version));
  puts("");
}

int main(void) {
  behind_if(0);
#define NEARBY(name, value) name, name "s", &name[1],
  for (const char *const *s = (const char *[]){NAMES(NEARBY) "", 0}; *s; ++s)
    show(*s);
  for (int key = -20; key != 66000; ++key) {
    int row = masks(key), is_known = last_test(key);
    if (row >= 0 || is_known)
      printf("%d %d %d\n", key, row, is_known);
  }
}
