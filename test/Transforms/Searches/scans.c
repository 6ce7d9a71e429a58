// A loop that cannot be replaced keeps its body, and skips the rows that cannot
// match. Execution/row-tests.c checks their side effects.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: %{settled}

#include "tables.h"
#include <ctype.h>
#include <string.h>

#define OPCODE(number, value) {number << 8, value % 2 ? 0xffff00 : 0xffffff, value},
static const struct { int bits, mask, value; } opcodes[] = {NUMBERS(OPCODE)};
static const struct row { const char *name; int value; } rows[] = {NAMES(ROW)};

void use(int);
int accepts(int);

// The index is on some bits of the word.
// CHECK-LABEL: scan in masks on %0[
// CHECK: plan in index form
int masks(int word) {
  for (int i = 0; i != COUNT(opcodes); ++i)
    if ((word & opcodes[i].mask) == opcodes[i].bits && accepts(i))
      return opcodes[i].value;
  return -1;
}

// There is no early exit.
// CHECK-LABEL: scan in every_match on
// CHECK: plan in index form
void every_match(int key) {
  static const struct { int key, value; } numbers[] = {NUMBERS(ROW) NUMBERS(ROW)};
  for (int i = 0; i != COUNT(numbers); ++i)
    if (numbers[i].key == key)
      use(i);
}

// A run-time test comes before the name.
// CHECK-LABEL: scan in test_before on terminated string
// CHECK: plan in index form
int test_before(const char *s, int version) {
  for (int i = 0; i != COUNT(rows); ++i)
    if (rows[i].value <= version && !strcmp(s, rows[i].name))
      return i;
  return -1;
}

// A match may be turned down.
// CHECK-LABEL: scan in test_after on terminated string
// CHECK: plan in index form
int test_after(const char *s) {
  for (int i = 0; i != COUNT(rows); ++i)
    if (!strcmp(s, rows[i].name) && accepts(rows[i].value))
      return i;
  return -1;
}

__attribute__((pure)) int matches(const char *, const char *);
// Of the compare, only its first step is understood.
// CHECK-LABEL: scan in first_byte_only on
// CHECK: plan in index form
int first_byte_only(const char *s) {
  int first = tolower(*s);
  for (int i = 0; i != COUNT(rows); ++i)
    if (first == rows[i].name[0] && matches(s, rows[i].name))
      return i;
  return -1;
}

// The tests of unknown bytes, past the last row, are not taken for a length's.
// CHECK-COUNT-2: scan in whole_word on terminated string, prefixes
static const char *const names[] = {NAMES(KEY) 0};
static const char *const others[] = {"a", NAMES(KEY) 0};
static int starts_word(const char *name, const char *s) {
  for (; *name; ++name, ++s)
    if (*name != tolower(*s))
      return 0;
  return !isalpha(*s);
}
int whole_word(const char *s, int other) {
  for (const char *const *name = other ? others : names; *name; ++name)
    if (starts_word(*name, s))
      return 1;
  return 0;
}

// No row can be skipped.
// CHECK-NOT: in effect_on_every_row
// CHECK: :[[@LINE+3]]:{{.*}} left search of 40 cases in 'rows' alone: {{.*}} side effects
int effect_on_every_row(const char *s) {
  for (int i = 0; i != COUNT(rows); ++i)
    if (accepts(i) && !strcmp(s, rows[i].name))
      return i;
  return -1;
}
