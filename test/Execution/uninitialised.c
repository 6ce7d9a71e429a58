// No byte after the NUL reaches an address or a branch, even where another
// value happens to equal the size of the words.
// REQUIRES: valgrind
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin \
// RUN:   -Rpass=perfect-switch -g0 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: valgrind -q --error-exitcode=1 %t | FileCheck %s

// REMARK-COUNT-3: rewrote string chain

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NOINLINE __attribute__((noinline))
#define SIDES(TEST)                                                            \
  TEST("port", 1) TEST("bows", 2) TEST("keel", 3) TEST("mast", 4)              \
  TEST("helm", 5) TEST("deck", 6)
#define EQUALS(word, value) if (!strcmp(s, word)) return value;
#define ANY_CASE(word, value) if (!strcasecmp(s, word)) return value;

NOINLINE int on_stack(int state, const char *text) {
  char s[24];
  if (sscanf(text, "%23s", s) == 1 && state == 5) {
    SIDES(EQUALS)
  }
  return 0;
}
NOINLINE int exact(const char *s) { SIDES(EQUALS) return 0; }
NOINLINE int any_case(const char *s) { SIDES(ANY_CASE) return 0; }

static void show(const char *text) {
  char *roomy = strcpy(malloc(64), text), *tight = strdup(text);
  printf("%d %d %d %d %d\n", on_stack(5, text), exact(roomy), exact(tight),
         any_case(roomy), any_case(tight));
  free(roomy);
  free(tight);
}

int main(void) {
  show("m");     // CHECK:      0 0 0 0 0
  show("kee");   // CHECK-NEXT: 0 0 0 0 0
  show("keel");  // CHECK-NEXT: 3 3 3 3 3
  show("Helm");  // CHECK-NEXT: 0 0 0 5 5
  show("decks"); // CHECK-NEXT: 0 0 0 0 0
}
