// The linker drops a callee's copy with the template that alone calls it.

// RUN: %forced -O2 -Wl,--gc-sections %remarks %s -o %t 2>&1 | FileCheck %s
// RUN: %forced -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=COPY
// CHECK: rewrote switch of 12 cases {{.*}} (merged form)
// COPY: define internal {{.*}}.measured({{.*}} comdat

#include "Inputs/keys.h"

void definedNowhere(char *Line, unsigned long Length);

#define SEND(key, position) definedNowhere(Line + position, Length);
inline void show(const char *Text, int Margin) {
  char Line[4096];
  unsigned long Length = __builtin_strlen(Text);
  __builtin_memcpy(Line + Margin, Text, Length);
  CASES(SEND) CASES(SEND)
}

#define SHOW(key, position)                                                    \
  case key:                                                                    \
    show("key " #key, position);                                               \
    break;
template <class T> void dead(T Key) {
  switch (Key) { CASES(SHOW) }
}
template void dead<int>(int);

int main() {}
