// No table adds a dynamic relocation to a shared library, whatever it points
// to, and results that can be interposed still are.

// DEFINE: %{flags} = -O2 -fPIC -shared -fuse-ld=lld -DLIBRARY %s
// DEFINE: %{count} = llvm-readelf -r %t.so | grep -c R_X86_64
// RUN: %clang %{flags} -o %t.so
// RUN: %{count} > %t.stock
// RUN: %forced %{flags} %remarks -o %t.so 2>&1 | FileCheck %s
// RUN: %{count} | diff %t.stock -
// RUN: %clang -O2 %s %t.so -o %t && %t

// RUN: %clang %{flags} -mcmodel=medium -o %t.so
// RUN: %{count} > %t.stock
// RUN: %forced %{flags} -mcmodel=medium -o %t.so
// RUN: %{count} | diff %t.stock -
// RUN: %t

#include "Inputs/keys.h"
#include <string.h>

#define DECLARE(key, position) const char text##position[] = "name " #key;
CASES(DECLARE)

typedef int handler(void);

#ifdef LIBRARY
// CHECK: :[[@LINE+2]]:{{.*}} rewrote {{.*}} (value form)
const char *name(int key) {
  switch (key) { CASES(NAME) }
  return 0;
}

static inline const char *inlined(int key) {
  switch (key) { CASES(NAME) }
  return "unknown";
}
const char *first_copy(int key) { return inlined(key); }
const char *second_copy(int key) { return inlined(key + 1); }

#define EXPORTED(key, position)                                                \
  case key:                                                                    \
    return text##position;
const char *exported(int key) {
  switch (key) { CASES(EXPORTED) }
  return 0;
}

#define DEFINE(key, position)                                                  \
  static int handle##position(void) { return key; }
#define HANDLER(key, position)                                                 \
  case key:                                                                    \
    return handle##position;
CASES(DEFINE)
// CHECK: :[[@LINE+2]]:{{.*}} rewrote {{.*}} (value form)
handler *function(int key) {
  switch (key) { CASES(HANDLER) }
  return 0;
}
#else
const char *name(int), *first_copy(int), *second_copy(int), *exported(int);
handler *function(int);

#define TEST(key, position)                                                    \
  if (strcmp(name(key), text##position) || name(key + 1) ||                    \
      strcmp(first_copy(key), text##position) ||                               \
      strcmp(second_copy(key), "unknown") ||                                   \
      exported(key) != text##position || function(key)() != key)               \
    return 1;
int main(void) { CASES(TEST) }
#endif
