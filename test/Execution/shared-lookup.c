// Inlined copies of a search call one lookup, and each keeps its own result.
// DEFINE: %{compile} = %clang -O2 -I %S/../Transforms/Searches/Inputs %s
// RUN: %{compile} -o %t.stock && %t.stock > %t.expected
// RUN: %{compile} -fpass-plugin=%plugin -fverify-intermediate-code \
// RUN:   -S -emit-llvm -o - | FileCheck %s
// RUN: %{compile} -fpass-plugin=%plugin -o %t && %t | diff %t.expected -

// CHECK-COUNT-6: call {{.*}} @perfect.switch.search(
// CHECK: define internal {{.*}} @perfect.switch.search(
// CHECK-NOT: define
// CHECK: @perfect.switch.table

#include "tables.h"
#include <stdio.h>
#include <string.h>

static const struct { const char *name; int value; } rows[] = {NAMES(ROW)};

static inline __attribute__((always_inline)) int find_last(const char *s) {
  int last = 0;
  for (int i = 0; i != COUNT(rows); ++i)
    if (!strcmp(s, rows[i].name))
      last = rows[i].value;
  return last;
}

NOINLINE int plain(const char *s) { return find_last(s); }
NOINLINE int scaled(const char *s) { return 3 * find_last(s); }
NOINLINE int tail(const char *s) { return *s ? find_last(s + 1) : -1; }
NOINLINE int both(const char *s, const char *t) {
  return 1000 * find_last(s) + find_last(t);
}
NOINLINE int around_write(char *s) {
  int before = find_last(s);
  *s = 's';
  return before - find_last(s);
}
NOINLINE int in_loop(const char *s) {
  int sum = 0;
  while (*s)
    sum += find_last(s++);
  return sum;
}

static void show(const char *prefix, const char *name, const char *suffix) {
  char s[32] = "";
  sprintf(s, "%s%s%s", prefix, name, suffix);
  printf("%s: %d %d %d %d %d", s, plain(s), scaled(s), tail(s), both(s, name),
         in_loop(s));
  printf(" %d\n", around_write(s));
}

int main(void) {
  show("", "", "");
  for (int i = 0; i != COUNT(rows); ++i) {
    show("", rows[i].name, "");
    show("x", rows[i].name, "");
    show("x", rows[i].name + 1, "");
    show("", rows[i].name, "s");
  }
}
