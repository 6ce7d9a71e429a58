// Only on x86-64 is relocated data sure to be within 2 GiB of a table.

// REQUIRES: aarch64-registered-target
// DEFINE: %{compile} = %forced -O2 -fPIE -S -emit-llvm %s -o -
// RUN: %{compile} | FileCheck %s --check-prefix=NEAR
// RUN: %{compile} --target=aarch64-linux-gnu | FileCheck %s \
// RUN:   --implicit-check-not="{{^@perfect.switch.table.*@linked}}"

// Nor is a section that the user names.
// RUN: %{compile} -DPLACED | FileCheck %s --check-prefix=PLACED \
// RUN:   --implicit-check-not="{{^@perfect.switch.table.*@(plain|linked)}}"

// PLACED: "rodata-section"=".far"
// NEAR:  {{^@perfect.switch.table.*@linked}}
// CHECK: {{^@perfect.switch.table.*@plain}}

#include "Inputs/keys.h"

extern char elsewhere[];
struct row {
  int key;
  const char *pointers[2];
};

#define DEFINE(key, position)                                                  \
  static const struct row linked##position = {key, {0, elsewhere}};            \
  static const struct row plain##position = {key};
#ifdef PLACED
#pragma clang section rodata = ".far" relro = ".farther"
#endif
CASES(DEFINE)
#pragma clang section rodata = "" relro = ""

#define LINKED(key, position)                                                  \
  case key:                                                                    \
    return &linked##position;
const struct row *find_linked(int key) {
  switch (key) { CASES(LINKED) }
  return 0;
}

#define PLAIN(key, position)                                                   \
  case key:                                                                    \
    return &plain##position;
const struct row *find_plain(int key) {
  switch (key) { CASES(PLAIN) }
  return 0;
}
