// A search that is left alone gets one remark, in the user's file, with the name
// of the table, the number of keys and what would help. What was never worth a
// lookup gets none.
// RUN: %clang %{rewrite} -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=remark:

#include "tables.h"
#include <stdlib.h>
#include <string.h>

struct row { const char *name; int value; };
#define SEARCH(table, equal)                                                   \
  for (int i = 0; i != 40; ++i)                                                \
    if (equal(s, table[i].name))                                               \
      return table[i].value;                                                   \
  return -1
#define SAME !strcmp

// CHECK: advice.c:[[@LINE+2]]:{{.*}} left search of 40 cases in 'exported' alone: {{.*}} make it const, or static
struct row exported[] = {NAMES(ROW)};
static int in_exported(const char *s) { SEARCH(exported, SAME); }
// Inlined copies are one search.
int one_copy(const char *s) { return in_exported(s) + 1; }
int another_copy(const char *s) { return in_exported(s) * 3; }

// CHECK: advice.c:[[@LINE+3]]:{{.*}} in 'escaping' alone: {{.*}} make it const
static struct row escaping[] = {NAMES(ROW)};
struct row *get_rows(void) { return escaping; }
int in_escaping(const char *s) { SEARCH(escaping, SAME); }

// CHECK: advice.c:[[@LINE+3]]:{{.*}} in 'renamed' alone: {{.*}} keep the keys in a const table
static struct row renamed[] = {NAMES(ROW)};
void rename_row(int i, const char *name) { renamed[i].name = name; }
int in_renamed(const char *s) { SEARCH(renamed, SAME); }

// CHECK: advice.c:[[@LINE+2]]:{{.*}} in 'foreign' alone: {{.*}} use LTO (full, not thin), or make it static const
extern const struct row foreign[40];
int in_foreign(const char *s) { SEARCH(foreign, SAME); }

// CHECK: advice.c:[[@LINE+3]]:{{.*}} in 'rows' alone: the function that compares is in another file{{.*}} use LTO
static const struct row rows[] = {NAMES(ROW)};
int foreign_equal(const char *, const char *);
int by_foreign_helper(const char *s) { SEARCH(rows, foreign_equal); }

// CHECK: advice.c:[[@LINE+3]]:{{.*}} in 'rows' alone: {{.*}} test the key first
volatile int turns;
#define COUNTED ++turns && SAME
int with_effects(const char *s) { SEARCH(rows, COUNTED); }

// The loop of bsearch is in a system header.
// CHECK: advice.c:[[@LINE+2]]:{{.*}} in 'exported' alone: {{.*}} make it const
static int order(const void *s, const void *row) {
  return strcmp(s, ((const struct row *)row)->name);
}
void *bisect(const char *s) {
  return bsearch(s, exported, COUNT(exported), sizeof *exported, order);
}

// CHECK: advice.c:[[@LINE+4]]:{{.*}} in 'rows' alone: the C library {{.*}} write the loop out
void *lfind(const void *, const void *, size_t *, size_t, __typeof__(order));
void *by_library(const char *s) {
  size_t count = COUNT(rows);
  return lfind(s, rows, &count, sizeof *rows, order);
}

// CHECK: advice.c:[[@LINE+5]]:{{.*}} of 40 cases in 'pairs' alone: {{.*}} several strings; look each up
#define PAIR(name, value) {name, name #value},
static const struct pair { const char *outer, *inner; } pairs[] = {NAMES(PAIR)};
static int order_pairs(const void *key, const void *row) {
  const struct pair *a = key, *b = row;
  int sign = strcmp(a->outer, b->outer);
  return sign ? sign : strcmp(a->inner, b->inner);
}
int has_pair(const char *outer, const char *inner) {
  struct pair key = {outer, inner};
  return !!bsearch(&key, pairs, COUNT(pairs), sizeof key, order_pairs);
}

int launder(const void *);

// The table is an argument, and a run-time flag skips part of it.
// CHECK: advice.c:[[@LINE+6]]:{{.*}} of 41 cases in 'sections' alone: {{.*}} take one row a turn
__attribute__((noinline)) int skipping(const struct row *row, int key, int brief) {
  for (; row->name; ++row) {
    if (brief && row->name[0] == 'c')
      while (row[1].name && row[1].name[0] == 'c')
        ++row;
    if (row->value == key && launder(row))
      return row->name[1];
  }
  return -1;
}
static const struct row sections[] = {NAMES(ROW){0}};
int in_sections(int key, int brief) { return skipping(sections, key, brief); }

int few_words(const char *s) {
  return !strcmp(s, "yes") || !strcmp(s, "true") || !strcmp(s, "always");
}

void use(int);
void few_cases(int key) {
  switch (key) {
  case 1: use(4); break;
  case 900: abort();
  }
}

int no_search(int factor) {
  int sum = 0;
  for (int i = 0; i != COUNT(exported); ++i)
    sum += exported[i].value * factor;
  return sum;
}
