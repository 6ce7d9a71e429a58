// Functions from a table pass CFI checks, and cases that call different
// functions gain no indirect call, which would have no check.

// DEFINE: %{cfi} = -O2 -fsanitize=cfi-icall -fvisibility=hidden -fuse-ld=lld \
// DEFINE:   -fno-pic -no-pie %remarks %s -o %t
// DEFINE: %{load} = -Wl,--load-pass-plugin=%plugin
// RUN: %forced %{cfi} -flto 2>&1 | FileCheck %s && %t
// RUN: %forced %{cfi} -flto=thin %{load} 2>&1 | FileCheck %s && %t
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang %{cfi} -flto %{load} 2>&1 \
// RUN:   | FileCheck %s && %t
// RUN: %forced -O2 -fsanitize=kcfi -fno-pic -no-pie %remarks %s -o %t 2>&1 \
// RUN:   | FileCheck %s && %t
// RUN: %forced %{cfi} -fPIC -pie -DLINKAGE=static -flto 2>&1 \
// RUN:   | FileCheck %s && %t
// RUN: %forced %{cfi} -fPIC -pie -DLINKAGE=static -flto=thin %{load} 2>&1 \
// RUN:   | FileCheck %s && %t
// RUN: %forced -O2 -S -emit-llvm %s -o - | FileCheck %s -check-prefix=IR

// CHECK: rewrote switch of 12 cases {{.*}} (value form)

#include "Inputs/keys.h"

typedef int handler(int);

#ifndef LINKAGE
#define LINKAGE
#endif
#define DEFINE(key, position)                                                  \
  NOINLINE LINKAGE int handle##position(int bias) { return key + bias; }
CASES(DEFINE)

#define HANDLER(key, position)                                                 \
  case key:                                                                    \
    return handle##position;
NOINLINE handler *find(int key) {
  switch (key) { CASES(HANDLER) }
  return 0;
}

// IR-LABEL: @call(
// IR-NOT: call i32 %
// IR-LABEL: @main(
#define CALL(key, position)                                                    \
  case key:                                                                    \
    return handle##position(position);
NOINLINE int call(int key) {
  switch (key) { CASES(CALL) }
  return 0;
}

static volatile int zero;

#define TEST(key, position)                                                    \
  if (find(key + zero)(0) != key || call(key + zero) != key + position)        \
    return 1;
int main(void) { CASES(TEST) }
