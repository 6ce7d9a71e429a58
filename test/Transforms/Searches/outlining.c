// Copies of a loop share a function only if they mean the same there.
// REQUIRES: x86-registered-target
// DEFINE: %{compile} = %clang %{rewrite} --target=x86_64-linux-gnu \
// DEFINE:   -fno-unroll-loops -fno-vectorize -S -emit-llvm %s -o -

// RUN: %{compile} | FileCheck %s --check-prefixes=SHARED,ALL
// SHARED-COUNT-6: call {{.*}} @perfect.switch.search(
// ALL: define {{.*}} @special(
// ALL: call {{.*}} @perfect.switch.search(

// An attribute may say how a function is entered or left.
// RUN: %{compile} -DSPECIAL='__attribute__((patchable_function_entry(4)))' \
// RUN:   | FileCheck %s --check-prefixes=SHARED,ATTRIBUTE
// ATTRIBUTE: define {{.*}} @special({{.*}} [[OWN:#[0-9]+]]
// ATTRIBUTE-NOT: define {{.*}} [[OWN]]
// ATTRIBUTE: attributes [[OWN]] = {{.*}}patchable-function-entry
// ATTRIBUTE-NOT: patchable-function-entry

// RUN: %{compile} -DALSO='&& frames[i] == __builtin_frame_address(0)' \
// RUN:   | FileCheck %s --check-prefix=FRAME --implicit-check-not=@perfect.switch.search
// FRAME-COUNT-7: call ptr @llvm.frameaddress

#include "tables.h"

#ifndef SPECIAL
#define SPECIAL
#endif
#ifndef ALSO
#define ALSO
#endif

#define FURTHER(key, value) key, key + 70000, key + 140000, key + 210000,
static const int keys[] = {NUMBERS(FURTHER)};
extern void *frames[];

#define COPY(name)                                                             \
  int name(int key) {                                                          \
    for (int i = 0; i != COUNT(keys); ++i)                                     \
      if (keys[i] == key ALSO)                                                 \
        return i;                                                              \
    return -1;                                                                 \
  }
COPY(a) COPY(b) COPY(c) COPY(d) COPY(e) COPY(f)
SPECIAL COPY(special)
