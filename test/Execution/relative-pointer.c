// A table is not constant if it is written through its distance from something.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin %s \
// RUN:   -I %S/../Transforms/Searches/Inputs -o %t && %t | FileCheck %s
// CHECK: 1 -1

#include "tables.h"
#include <stdio.h>

static struct row { int key, value; } rows[] = {NUMBERS(ROW)};
static long distance;

NOINLINE static void point(long *from, void *to) {
  *from = (char *)to - (char *)from;
}

NOINLINE static struct row *follow(long *from) {
  return (struct row *)((char *)from + *from);
}

NOINLINE int find(int key) {
  for (int i = 0; i != COUNT(rows); ++i)
    if (rows[i].key == key)
      return i;
  return -1;
}

int main(int argc, char **argv) {
  point(&distance, rows);
  follow(&distance)[argc].key = 5;
  printf("%d %d\n", find(5), find(404));
}
