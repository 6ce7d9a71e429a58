// Each way to search for an integer in C becomes one lookup, with no branch.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=IR --input-file=%t.ll
// RUN: %{settled}

// IR-NOT: {{ br i1 | switch | call .*@(bsearch|memchr|strchr)}}
// IR:     @behind_if(
// IR:     br i1
// IR-NOT: {{ br i1 | switch | call .*@(bsearch|memchr|strchr)}}

#include "tables.h"
#include <stdlib.h>
#include <string.h>

struct row { int key, value; };
static const struct row rows[] = {NUMBERS(ROW)};
static const struct row ended[] = {NUMBERS(ROW) {0, 0}};

// CHECK-LABEL: in counted on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int counted(int key) {
  for (int i = 0; i != COUNT(rows); ++i)
    if (rows[i].key == key)
      return rows[i].value;
  return -1;
}

// CHECK-LABEL: in to_sentinel on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in value form
int to_sentinel(int key) {
  const struct row *row = ended;
  while (row->key && row->key != key)
    ++row;
  return row->value;
}

// The later of two equal rows is met first.
// CHECK-LABEL: in backwards on
// CHECK: 404 -> {{.*}} 40{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int backwards(int key) {
  static const int keys[] = {NUMBERS(KEY) 404};
  int i = COUNT(keys);
  while (i-- && keys[i] != key) {}
  return i;
}

// CHECK-LABEL: in address on
// CHECK: 404 -> {{.*}} @rows, i64 8){{$}}
// CHECK: others -> {{.*}} null{{$}}
// CHECK-NEXT: plan in value form
const struct row *address(int key) {
  for (const struct row *row = rows; row != rows + COUNT(rows); ++row)
    if (row->key == key)
      return row;
  return 0;
}

void use(int);
// CHECK-LABEL: in behind_if on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
void behind_if(int key, int enabled) {
  if (enabled)
    use(counted(key));
}

// CHECK-LABEL: in bisection on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int bisection(int key) {
  int low = 0, high = COUNT(rows) - 1;
  while (low <= high) {
    int middle = (low + high) / 2;
    if (rows[middle].key == key)
      return rows[middle].value;
    if (rows[middle].key < key)
      low = middle + 1;
    else
      high = middle - 1;
  }
  return -1;
}

// A miss has an outcome for each gap between keys.
// CHECK-LABEL: in insertion_point on
// CHECK: 8..404 -> {{.*}} 1{{$}}
// CHECK: 405..869 -> {{.*}} 2{{$}}
// CHECK: others -> {{.*}} 40{{$}}
// CHECK-NEXT: plan in value form
int insertion_point(unsigned key) {
  unsigned low = 0, high = COUNT(rows);
  while (low != high) {
    unsigned middle = (low + high) / 2;
    if ((unsigned)rows[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static int order(const void *key, const void *row) {
  int a = *(const int *)key, b = ((const struct row *)row)->key;
  return (a > b) - (a < b);
}
// CHECK-LABEL: in library_bisection on
// CHECK: 404 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int library_bisection(int key) {
  const struct row *row = bsearch(&key, rows, COUNT(rows), sizeof *rows, order);
  return row ? row->value : -1;
}

// LLVM's switch leaves out the last test.
// CHECK-LABEL: in disjunction on
// CHECK: 70000 -> {{.*}} 1{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in membership form
#define OR(number, value) key == number ||
int disjunction(int key) { return NUMBERS(OR) key == 70000; }

// strchr finds the NUL too.
// CHECK-LABEL: in position_in_literal on
// CHECK: {{^}}  0 -> {{.*}} 22{{$}}
// CHECK: 100 -> {{.*}} 0{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int position_in_literal(char c) {
  static const char letters[] = "diouxXeEfFgGaAcspn%CSm";
  const char *found = strchr(letters, c);
  return found ? found - letters : -1;
}

// CHECK-LABEL: in position_in_bytes on
// CHECK: 100 -> {{.*}} 0{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
int position_in_bytes(char c) {
  static const char bytes[] = "diouxXeEfFgGaAcspn%CSm";
  const char *found = memchr(bytes, c, sizeof bytes - 1);
  return found ? found - bytes : -1;
}
