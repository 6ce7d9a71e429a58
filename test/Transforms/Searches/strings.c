// Each way to search for a string in C becomes one lookup.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: %{settled}

#include "PerfectSwitch/Control.h"
#include "tables.h"
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct row { const char *name; int value; };
static const struct row rows[] = {NAMES(ROW)};

#define SEARCH(test)                                                           \
  for (const struct row *row = rows; row != rows + COUNT(rows); ++row)         \
    if (test)                                                                  \
      return row->value;                                                       \
  return -1

// CHECK-LABEL: in length_first on sized string, reads
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int length_first(const char *s, size_t n) {
  SEARCH(strlen(row->name) == n && !strncmp(s, row->name, n));
}

// A NUL within the length ends strncmp early, so that is left to the old code.
// CHECK-LABEL: in end_last on sized string, no NUL
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int end_last(const char *s, size_t n) {
  SEARCH(!strncmp(s, row->name, n) && !row->name[n]);
}

// CHECK-LABEL: in fixed_width on terminated string, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int fixed_width(const char *s) {
  static const struct { char name[12]; int value; } rows[] = {NAMES(ROW)};
  for (int i = 0; i != COUNT(rows); ++i)
    if (!strncmp(s, rows[i].name, sizeof rows[i].name))
      return rows[i].value;
  return -1;
}

// Only the old code knows what the locale makes of other bytes.
// CHECK-LABEL: in any_case on terminated string, any case, ASCII
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int any_case(const char *s) { SEARCH(!strcasecmp(s, row->name)); }

// CHECK-LABEL: in any_case_sized on sized string, any case, ASCII
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int any_case_sized(const char *s, size_t n) {
  SEARCH(strlen(row->name) == n && !strncasecmp(s, row->name, n));
}

static int fold(unsigned char c) { return c - 'A' < 26u ? c + 32 : c; }
static int same_folded(const char *a, const char *b) {
  for (; fold(*a) == fold(*b); ++a, ++b)
    if (!*a)
      return 1;
  return 0;
}
// CHECK-LABEL: in own_folding on terminated string, any case, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int own_folding(const char *s) { SEARCH(same_folded(s, row->name)); }

#define LOWER(c) (c) + 32 * ((c) >= 'A' && (c) <= 'Z'),
#define FOUR(X, c) X(c) X(c + 1) X(c + 2) X(c + 3)
#define SIXTEEN(c) FOUR(LOWER, c) FOUR(LOWER, c + 4) FOUR(LOWER, c + 8) FOUR(LOWER, c + 12)
#define QUARTER(c) SIXTEEN(c) SIXTEEN(c + 16) SIXTEEN(c + 32) SIXTEEN(c + 48)
static const unsigned char lower[] = {QUARTER(0) QUARTER(64) QUARTER(128) QUARTER(192)};
NOINLINE static int order_by_table(const char *left, const char *right) {
  const unsigned char *a = (const void *)left, *b = (const void *)right;
  while (*a && lower[*a] == lower[*b])
    ++a, ++b;
  return lower[*a] - lower[*b];
}
// CHECK-LABEL: in folding_table on terminated string, any case, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int folding_table(const char *s) { SEARCH(!order_by_table(s, row->name)); }

// The first row that matches wins, so "add" hides "address".
// CHECK-LABEL: in prefix on terminated string, prefixes
// CHECK-NEXT: "add" -> {{.*}} 11{{$}}
// CHECK-NEXT: "align" ->
// CHECK: plan in value form
int prefix(const char *s) { SEARCH(!strncmp(s, row->name, strlen(row->name))); }

// CHECK-LABEL: in any_case_prefix on terminated string, prefixes, any case
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define PREFIX(name, value) if (!strncasecmp(s, name, sizeof name - 1)) return value;
int any_case_prefix(const char *s) { NAMES(PREFIX) return -1; }

static int ends_with(const char *s, size_t n, const char *end) {
  size_t size = strlen(end);
  return n >= size && !memcmp(s + n - size, end, size);
}
// Suffixes are printed backwards.
// CHECK-LABEL: in suffix on sized string, suffixes
// CHECK: "daol" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int suffix(const char *s, size_t n) { SEARCH(ends_with(s, n, row->name)); }

NOINLINE static int same(const char *a, const char *b) {
  while (*a == *b++)
    if (!*a++)
      return 1;
  return 0;
}
// CHECK-LABEL: in own_compare on terminated string, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define SAME(name, value) if (same(s, name)) return value;
int own_compare(const char *s) { NAMES(SAME) return -1; }

// CHECK-LABEL: in bisection on terminated string, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int bisection(const char *s) {
  for (int low = 0, high = COUNT(rows); low < high;) {
    int middle = (low + high) / 2, order = strcmp(s, rows[middle].name);
    if (!order)
      return rows[middle].value;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return -1;
}

static int order(const void *s, const void *row) {
  return strcasecmp(s, ((const struct row *)row)->name);
}
// CHECK-LABEL: in any_case_bisection on terminated string, any case, ASCII
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int any_case_bisection(const char *s) {
  const struct row *row = bsearch(s, rows, COUNT(rows), sizeof *rows, order);
  return row ? row->value : -1;
}

#define UNDER(letter, name, value) if (name[0] == letter && !strcmp(s, name)) return value;
#define A(name, value) UNDER('a', name, value)
#define L(name, value) UNDER('l', name, value)
#define S(name, value) UNDER('s', name, value)
// All branches make one lookup.
// CHECK-LABEL: in first_byte_switch on terminated string, reads
// CHECK: "add\00" -> {{.*}} 11{{$}}
// CHECK: "zero\00" -> {{.*}} 33{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define Z(name, value) UNDER('z', name, value)
int first_byte_switch(const char *s) {
  switch (*s) {
  case 'a': NAMES(A) break;
  case 'l': NAMES(L) break;
  case 's': NAMES(S) break;
  case 'z': NAMES(Z) break;
  }
  return -1;
}

// CHECK-LABEL: in first_byte_test on terminated string, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int first_byte_test(const char *s) {
  SEARCH(*s == *row->name && !strcmp(s, row->name));
}

// CHECK-LABEL: in no_else on terminated string, reads
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define ASSIGN(name, value) if (!strcmp(s, name)) found = value;
int no_else(const char *s) {
  int found = -1;
  NAMES(ASSIGN)
  return found;
}

// LLVM leaves no call of strcmp here, and little to gain.
// CHECK-LABEL: in two_letters on terminated string, reads
// CHECK: "lt\00" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define EQUALS(name, value) if (!strcmp(s, name)) return value;
PERFECT_SWITCH_FORCE int two_letters(const char *s) {
  EQUALS("eq", 11) EQUALS("ne", 5) EQUALS("lt", 22) EQUALS("le", 9) EQUALS("gt", 2)
  EQUALS("ge", 40) EQUALS("cs", 17) EQUALS("cc", 8) EQUALS("mi", 1) EQUALS("pl", 50)
  EQUALS("vs", 33) EQUALS("hi", 6)
  return -1;
}

// The case of the first byte is hoisted out of the loop.
// CHECK-LABEL: in by_tolower on terminated string, any case, ASCII
// CHECK: "load\00" -> {{.*}} 22{{$}}
// CHECK: plan in value form
static int is_like(const char *a, const char *b) {
  for (;; ++a, ++b) {
    int first = tolower((unsigned char)*a), second = tolower((unsigned char)*b);
    if (first != second)
      return 0;
    if (!first)
      return 1;
  }
}
int by_tolower(const char *s) { SEARCH(is_like(s, row->name)); }
