// A callee that measures its literal keeps its frame to itself, even where the
// link step could inline it.

// RUN: %forced -O2 -g -fstack-usage %remarks -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=FRAME < %t.su
// RUN: %forced -O2 -flto=thin -c %s -o %t.bc
// RUN: opt -S -passes='thinlto<O2>' %t.bc | FileCheck %s --check-prefix=LINKED

// CHECK: rewrote switch of 12 cases {{.*}} (merged form)
// FRAME: announce {{[0-9][0-9]?}} static
// LINKED:     define {{.*}} @announce(
// LINKED-NOT: alloca
// LINKED:     call {{.*}} @show.measured(

#include "Inputs/keys.h"

void send(char *line, unsigned long length);

#define SEND(key, position) send(line + position, length);
void show(const char *text, int margin) {
  char line[4096];
  unsigned long length = __builtin_strlen(text);
  __builtin_memcpy(line + margin, text, length);
  CASES(SEND)
}

#define SHOW(key, position)                                                    \
  case key:                                                                    \
    show("key " #key, position);                                                    \
    break;
void announce(int key) {
  switch (key) { CASES(SHOW) }
}
