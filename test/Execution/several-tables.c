// One scan has an index for each table that its pointer may be, and none for
// any other.
// DEFINE: %{compile} = %clang -O2 -I %S/../Transforms/Searches/Inputs %s
// RUN: %{compile} -o %t.stock && %t.stock > %t.expected
// RUN: env PERFECT_SWITCH_OPTIONS='force;print' %{compile} -o %t \
// RUN:   -fpass-plugin=%plugin -fverify-intermediate-code 2>&1 | FileCheck %s
// RUN: %t | diff %t.expected -

#include "tables.h"
#include <stdio.h>
#include <string.h>

#define HALF(key, value) {key / 2, value + 1},
struct row { int key, value; };
static const struct row whole[] = {NUMBERS(ROW) {0}};
static const struct row halves[] = {NUMBERS(HALF) {0}};

// CHECK-COUNT-2: scan in each_match on
NOINLINE void each_match(const struct row *row, int key) {
  for (; row->value; ++row)
    if (row->key == key)
      printf("%d: %d\n", key, row->value);
}

// No test that is skipped reads the table, so no index asks which it is.
// CHECK: scan in read_late on {{[^,]*$}}
NOINLINE void read_late(const struct row *rows, unsigned key) {
  for (unsigned i = 0; i != 40; ++i)
    if (i * i * i % 251 == key) {
      printf("%u: %u\n", key, i);
      if (rows[i].value > 150)
        puts("large");
    }
}

int main(void) {
  struct row copy[COUNT(whole)];
  memcpy(copy, whole, sizeof copy);
  copy[20].key = 1;
  for (int key = 0; key != 1 << 16; ++key) {
    each_match(whole, key);
    each_match(halves, key);
    each_match(copy, key);
    read_late(whole, key);
    read_late(halves, key);
  }
}
