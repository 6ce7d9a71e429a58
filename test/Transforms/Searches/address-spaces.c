// A pointer is compared only with the tables of its own address space.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s --implicit-check-not='in far on'
// CHECK: search in near on

#include "tables.h"

struct row { int key, value; };
static const struct row rows[] = {NUMBERS(ROW) {0}};
const struct row *known[] = {rows};

#define FIND(name, space)                                                      \
  int name(const struct row space **table, int key) {                          \
    for (const struct row space *row = *table; row->value; ++row)              \
      if (row->key == key)                                                     \
        return row->value;                                                     \
    return 0;                                                                  \
  }
FIND(near, )
FIND(far, __attribute__((address_space(256))))
