// No byte after the NUL reaches an address or a branch, even where another
// value happens to equal the size of the words.
// REQUIRES: valgrind
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin \
// RUN:   -Rpass=perfect-switch -g0 %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: valgrind -q --error-exitcode=1 %t | FileCheck %s

// REMARK-COUNT-3: rewrote string chain
// REMARK: rewrote scan
// REMARK-COUNT-2: rewrote string chain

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

// The end of this string is no integer that could be taken for its length.
#define ROW(word, value) {word, sizeof word - 1}, {"a" word, sizeof word},
static const struct { const char *text; size_t size; } starts[] = {
    {"k", 1}, SIDES(ROW)};
int matches;
NOINLINE void count_starts(const char *s, const char *end) {
#pragma nounroll
  for (size_t i = 0; i != sizeof starts / sizeof *starts; ++i)
    if (s + starts[i].size <= end && !memcmp(s, starts[i].text, starts[i].size))
      ++matches;
}

#define STARTS(word, value)                                                    \
  if (!strncasecmp(s, word "xy", 6 - value % 3)) return value;
NOINLINE int in_buffer(const char s[static 64]) { SIDES(STARTS) return 0; }

struct token { const char *text; size_t size; };
#define SIZED(word, value)                                                     \
  if (t->size == 4 - value % 3 &&                                              \
      !strncasecmp(t->text, word, 4 - value % 3)) return value;
NOINLINE int of_token(const struct token t[static 1]) { SIDES(SIZED) return 0; }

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

  for (size_t size = 1; size != 5; ++size) {
    char *unterminated = memcpy(malloc(size), "keel", size);
    count_starts(unterminated, unterminated + size);
    free(unterminated);
  }
  printf("%d\n", matches); // CHECK-NEXT: 5

  char *volatile buffer = strcpy(malloc(64), "o");
  struct token *volatile empty = malloc(sizeof *empty);
  empty->size = 0;
  printf("%d %d\n", in_buffer(buffer), of_token(empty)); // CHECK-NEXT: 0 0
  free(buffer);
  free(empty);
}
