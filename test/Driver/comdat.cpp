// An inline function shares its table with an ordinary one, and the linker
// keeps another object's copy of it. The table must survive that, and must not
// name what the linker discards.

// DEFINE: %{compile} = --driver-mode=g++ -O2 -c %s
// DEFINE: %{link} = %clangxx %t.first.o %t.second.o -o %t
// RUN: %forced %{compile} -fPIC -o %t.first.o
// RUN: %forced %{compile} -fPIC -DSECOND %remarks -o %t.second.o 2>&1 \
// RUN:   | FileCheck %s
// RUN: %{link} -fuse-ld=lld && %t
// RUN: %{link} -fuse-ld=bfd && %t

// RUN: %clang %{compile} -fno-pic -o %t.first.o
// RUN: %forced %{compile} -fno-pic -DSECOND -o %t.second.o
// RUN: %{link} -no-pie -fuse-ld=lld && %t
// RUN: %{link} -no-pie -fuse-ld=bfd && %t

// CHECK-COUNT-3: rewrote switch of 12 cases

#include "Inputs/keys.h"

NOINLINE inline int shared(int Key) {
  switch (Key) { CASES(VALUE) }
  return -1;
}

#define LOCAL(key, position)                                                   \
  case key: {                                                                  \
    static const int Local = key;                                              \
    return &Local;                                                             \
  }
NOINLINE inline const int *local(int Key) {
  switch (Key) { CASES(LOCAL) }
  return nullptr;
}

#define ADDRESS(key, position)                                                 \
  case key:                                                                    \
    Target = &&Label##position;                                                \
    break;
#define LABEL(key, position)                                                   \
  Label##position : __asm__ volatile("/* " #position " */");                   \
  return position;
NOINLINE inline int label(int Key) {
  void *volatile Target = &&Label0;
  switch (Key) { CASES(ADDRESS) }
  goto *Target;
  CASES(LABEL)
}

int first(int Key);

#ifndef SECOND
int first(int Key) { return shared(Key) + *local(Key) + label(Key); }
#else
NOINLINE int ordinary(int Key) {
  switch (Key) { CASES(VALUE) }
  return -1;
}

static volatile int Zero;

#define TEST(key, position)                                                    \
  if (first(key) != ordinary(key + Zero) + key + position ||                   \
      first(key) != shared(key + Zero) + *local(key + Zero) + label(key))      \
    return 1;
int main() { CASES(TEST) }
#endif
