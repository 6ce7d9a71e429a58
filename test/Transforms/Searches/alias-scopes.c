// A scope that is still used is still declared in the same function. Otherwise it
// would hold across the turns of an outer loop, once that is unrolled.
// RUN: %clang %{rewrite} -flto=thin -S -emit-llvm %s -o - | FileCheck %s

#include "tables.h"
int strcmp(const char *, const char *);

static inline void step(int *restrict to, const int *restrict from, int count) {
  int i = 0;
  do
    to[i] = from[i] + 1;
  while (++i < count);
}

// The declaration follows the last test, in a block that hits skip.
// CHECK-LABEL: @after_search(
// CHECK: call void @llvm.experimental.noalias.scope.decl
// CHECK: @perfect.switch.table
// CHECK: store {{.*}} !alias.scope
#define OR_EQUALS(name, value) || !strcmp(s, name)
void after_search(const char *s, int *to, int *from, int count) {
  if (0 NAMES(OR_EQUALS))
    step(to, from, count);
}

static const struct { int key, value; } rows[] = {
    NUMBERS(ROW) NUMBERS(ROW) NUMBERS(ROW) NUMBERS(ROW)};
static inline int try(int i, int key, int *restrict to,
                      const int *restrict from) {
  if (rows[i].key != key)
    return 0;
  *to = *from + 1;
  return 1;
}

// The declaration is in a loop that moves to another function.
// CHECK-LABEL: @first(
// CHECK: call void @llvm.experimental.noalias.scope.decl
// CHECK: call {{.*}} @perfect.switch.search(
// CHECK: store {{.*}} !alias.scope
// CHECK-LABEL: @second(
#define COPY(name)                                                             \
  void name(int key, int *to, int *from) {                                     \
    for (int i = 0; i != COUNT(rows); ++i)                                     \
      if (try(i, key, to, from))                                               \
        return;                                                                \
  }
COPY(first) COPY(second) COPY(third) COPY(fourth) COPY(fifth) COPY(sixth)
