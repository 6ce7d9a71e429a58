// What is known of memory just before a scan is not so once its body has run.
// DEFINE: %{compile} = %clang -O2 -I %S/../Transforms/Searches/Inputs %s
// RUN: %{compile} -o %t.stock && %t.stock > %t.expected
// RUN: env PERFECT_SWITCH_OPTIONS='force;print' %{compile} -o %t \
// RUN:   -fpass-plugin=%plugin 2>&1 | FileCheck %s
// RUN: %t | diff %t.expected -

#include "tables.h"
#include <stdio.h>
#include <string.h>

static const struct { int key, value; } numbers[] = {NUMBERS(ROW)};
static const struct { const char *name; int value; } names[] = {NAMES(ROW)};

NOINLINE static void show(int row) { printf("%d ", row); }
NOINLINE static void assign(int *place, int value) {
  show(*place);
  *place = value;
}

// CHECK-DAG: scan in stored_key on
NOINLINE void stored_key(int first) {
  int key = first;
  for (int i = 0; i != COUNT(numbers); ++i)
    if (numbers[i].key == key)
      assign(&key, numbers[(i + 7) % COUNT(numbers)].key);
}

// CHECK-DAG: in stored_flag on
NOINLINE void stored_flag(int key) {
  int is_verbose = 0;
  for (int i = 0; i != COUNT(numbers); ++i)
    if (numbers[i].key == key)
      assign(&is_verbose, 1);
    else if (numbers[i].value % 8 == 0 && is_verbose)
      show(i);
}

int generation;

// CHECK-DAG: in snapshot on
NOINLINE void snapshot(int key) {
  int seen = generation;
  for (int i = 0; i != COUNT(numbers); ++i)
    if (numbers[i].key == key)
      assign(&generation, seen + 1);
    else if (numbers[i].value % 8 == 0 && generation != seen)
      show(i);
}

// CHECK-DAG: in first_byte on
NOINLINE void first_byte(char *s) {
  char first = *s;
  for (int i = 0; i != COUNT(names); ++i)
    if (!strcmp(s, names[i].name) ||
        (names[i].value % 4 == 0 && *names[i].name == first)) {
      show(i);
      strcpy(s, "?");
    }
}

int main(void) {
  for (int i = 0; i != COUNT(numbers); ++i) {
    _Alignas(64) char text[64];
    stored_key(numbers[i].key);
    stored_flag(numbers[i].key);
    snapshot(numbers[i].key);
    first_byte(strcpy(text, names[i].name));
    puts("");
  }
}
