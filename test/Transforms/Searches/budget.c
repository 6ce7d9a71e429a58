// A thousand chains get only their share of compile time, and the user is told.
// RUN: %clang %{rewrite} -c %s -o %t.o 2>&1 | FileCheck %s
// UNSUPPORTED: sanitized

// CHECK: rewrote string chain of 8 cases
// CHECK: alone: following it would take too much compile time

#include <string.h>

const char *next(void);
void use(int);

#define TEST(word, value) if (!strcmp(s, word)) use(value); else
#define CHAIN                                                                  \
  s = next();                                                                  \
  TEST("alpha", 5) TEST("beta", 9) TEST("gamma", 2) TEST("delta", 7)           \
  TEST("epsilon", 4) TEST("zeta", 1) TEST("eta", 8) TEST("theta", 3);
#define TEN(X) X X X X X X X X X X

void many(void) {
  const char *s;
  TEN(TEN(TEN(CHAIN)))
}
