// Under LTO a dense switch of ours on exported addresses would become a table
// of dynamic relocations.

// RUN: env PERFECT_SWITCH_OPTIONS=force %clang --target=x86_64-linux-gnu -O2 \
// RUN:   -fPIC -flto=thin -fpass-plugin=%plugin -Rpass-missed=perfect-switch \
// RUN:   -c %s -o %t.o 2>&1 | FileCheck %s
// CHECK-COUNT-2: alone: the link step would turn a jump table to these addresses

#include "../Driver/Inputs/keys.h"

#define DECLARE(key, position) extern int object##position;
CASES(DECLARE)

#define ADDRESS(key, position)                                                 \
  case key:                                                                    \
    return &object##position;
int *find(int key) {
  switch (key) { CASES(ADDRESS) }
  return 0;
}

// The link may inline each of these, and find a literal.
#define NAMER(key, position) const char *name##position(void);
CASES(NAMER)
#define CALL(key, position)                                                    \
  case key:                                                                    \
    return name##position();
const char *get_name(int key) {
  switch (key) { CASES(CALL) }
  return 0;
}
