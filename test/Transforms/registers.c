// A volatile access keeps its alignment, even beside a packed one.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang --target=x86_64-linux-gnu -O2 \
// RUN:   -fpass-plugin=%plugin -S -emit-llvm %s -o - | FileCheck %s

#include "../Driver/Inputs/keys.h"

struct __attribute__((packed)) shadow { char tag; volatile unsigned value; };

// CHECK-LABEL: @set(
// CHECK:     @perfect.switch.table
// CHECK-DAG: store volatile i32 %{{.*}}, align 4
// CHECK-DAG: store volatile i32 97, {{.*}}, align 1
#define STORE(key, position)                                                   \
  case key:                                                                    \
    ((volatile unsigned *)device)[position * 5 % 13 + 1] = key % 89;           \
    return;
void set(int key, char *device) {
  switch (key) {
    CASES(STORE)
  case 77:
    ((struct shadow *)device)->value = 97;
  }
}
