// What the dynamic linker may bind elsewhere is still reached through the GOT.

// An exported alias is not the object behind it.
// RUN: %forced -O2 -fPIC %remarks -S -emit-llvm %s -o %t.ll 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=ALIAS < %t.ll
// ALIAS:     define {{.*}} @by_switch(
// ALIAS-NOT: @store

// Nor does a table ask for a copy of a library's variable.
// RUN: %forced -O2 -fno-pic -fno-direct-access-external-data -S -emit-llvm %s \
// RUN:   -o - | FileCheck %s --check-prefix=FOREIGN \
// RUN:   --implicit-check-not="{{^@perfect.switch.table.*@foreign}}"
// FOREIGN: define {{.*}} @find_foreign(

// CHECK-DAG: rewrote switch
// CHECK-DAG: rewrote search

#include "Inputs/keys.h"

__attribute__((visibility("hidden"))) int store[16];
extern int counts[16] __attribute__((alias("store")));

void note(int *);
#define NOTE(key, position)                                                    \
  case key:                                                                    \
    note(&counts[position * 5 % 13 + 1]);                                      \
    break;
void by_switch(int key) {
  switch (key) { CASES(NOTE) }
}

#define BELOW(bound, position)                                                 \
  if (key < bound)                                                             \
    return &counts[position + 1];
int *by_search(int key) {
  CASES(BELOW)
  return 0;
}

#define DECLARE(key, position) extern int foreign##position;
CASES(DECLARE)
#define FOREIGN(key, position)                                                 \
  case key:                                                                    \
    return &foreign##position;
int *find_foreign(int key) {
  switch (key) { CASES(FOREIGN) }
  return 0;
}
