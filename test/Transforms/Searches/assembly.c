// What a helper's inline assembly gives is unknown, so its callers stay.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang %{rewrite} -S -emit-llvm %s -o - \
// RUN:   | FileCheck %s
// CHECK-COUNT-12: call {{.*}} @equals(

#include "words.h"
#include <string.h>

__attribute__((noinline)) static int equals(const char *s, const char *word) {
  int result = !strcmp(s, word);
  __asm__("" : "+r"(result));
  return result;
}

#define EQUALS(word, value) if (equals(s, word)) return value;
int find(const char *s) { WORDS(EQUALS) return 0; }
