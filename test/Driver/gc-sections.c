// The linker drops a dead function's table, and what only that table names.

// DEFINE: %{link} = %forced -O2 -ffunction-sections -Wl,--gc-sections %remarks \
// DEFINE:   %s -o %t
// DEFINE: %{check} = 2>&1 | FileCheck %s && %t
// RUN: %{link} -fuse-ld=bfd %{check}
// RUN: %{link} -fuse-ld=lld %{check}
// RUN: %{link} -fuse-ld=bfd -fno-pic -no-pie %{check}
// RUN: %{link} -fuse-ld=lld -fno-pic -no-pie -mcmodel=large %{check}
// RUN: %{link} -fuse-ld=lld -fsanitize=address 2>&1 | FileCheck %s

// CHECK-COUNT-2: rewrote switch of 12 cases {{.*}} (value form)

#include "Inputs/keys.h"

int defined_nowhere(int);

#define HANDLER(key, position)                                                 \
  static int handle##position(void) { return defined_nowhere(key); }
CASES(HANDLER)

#define PICK(key, position)                                                    \
  case key:                                                                    \
    return handle##position;
int (*dead(int key))(void) {
  switch (key) { CASES(PICK) }
  return 0;
}

NOINLINE int live(int key) {
  switch (key) { CASES(VALUE) }
  return 0;
}

int main(int count, char **arguments) { return live(count + 2) != 3; }
