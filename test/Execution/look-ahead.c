// A token's length says nothing of a later test that looks past it.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin \
// RUN:   -Rpass=perfect-switch %s -o %t 2>&1 | grep 'rewrote string chain'
// RUN: %t | FileCheck %s
// RUN: %clang -O2 -fpass-plugin=%plugin %s -o %t && %t | FileCheck %s

#include <stdio.h>
#include <string.h>

#define UNIT(word, value)                                                      \
  if (size == strlen(word) && !memcmp(text, word, strlen(word)))               \
    return value;

__attribute__((noinline)) int unit(const char *text, size_t size) {
  UNIT("ms", 1) UNIT("sec", 2) UNIT("hour", 3) UNIT("month", 4)
  UNIT("weeks", 5) UNIT("minute", 6) UNIT("decade", 7)
  return memcmp(text, "minute", 6) ? 0 : 8;
}

int main(void) {
  // CHECK:      minutes 8 8 8 8 8 8 6 8
  // CHECK-NEXT: monthly 0 0 0 0 0 4 0 0
  // CHECK-NEXT: seconds 0 0 0 2 0 0 0 0
  for (const char *const *text =
           (const char *[]){"minutes", "monthly", "seconds", 0};
       *text; ++text) {
    printf("\n%s", *text);
    for (size_t size = 0; size != 8; ++size)
      printf(" %d", unit(*text, size));
  }
}
