// Each refusal says why. Only those on grounds of cost give way to `force`.
// RUN: %clang %{rewrite} -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,COST
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang %{rewrite} -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FORCED

#include "PerfectSwitch/Control.h"
#include "words.h"
#include <string.h>
#include <strings.h>

#define STRCMP(word, value) if (!strcmp(s, word)) return value;
#define FOUR(equal)                                                            \
  if (equal("alpha")) return 5;                                                \
  if (equal("gamma")) return 9;                                                \
  if (equal("delta")) return 2;                                                \
  if (equal("sigma")) return 7;                                                \
  return 0;

// CHECK: left string chain of 4 cases alone: the comparison depends on the locale
#define CASE_BLIND(word) !strcasecmp(s, word)
int case_blind(const char *s) { FOUR(CASE_BLIND) }

// CHECK: left string chain of 4 cases alone: the comparison may match a prefix
#define PREFIX(word) !strncmp(s, word, 5)
int prefix(const char *s) { FOUR(PREFIX) }

// CHECK: left string chain of 4 cases alone: the calls of memcmp are not seen to test all of one string
#define NO_LENGTH(word) !memcmp(s, word, 5)
int no_length(const char *s) { FOUR(NO_LENGTH) }

// If the first byte differs, the others may not be there.
// CHECK: left string chain of 3 cases alone: a lookup would read bytes
int first_byte_guards(const char *s) {
  if (!memcmp(s, "one", 4)) return 5;
  if (!memcmp(s, "two", 4)) return 9;
  if (*s == 'l' && !memcmp(s, "longer word", 12)) return 2;
  return 0;
}

// The mark follows the chain when it is inlined.
// CHECK: left string chain of 12 cases alone: PERFECT_SWITCH_FORBID is set
PERFECT_SWITCH_FORBID static int forbidden(const char *s) {
  WORDS(STRCMP)
  return 0;
}
int calls_forbidden(const char *s) { return forbidden(s); }

// COST: left string chain of 3 cases alone: so few comparisons
// FORCED: rewrote string chain of 3 cases
#define THREE STRCMP("alpha", 5) STRCMP("beta", 9) STRCMP("gamma", 2) return 0;
int three(const char *s) { THREE }

// CHECK: rewrote string chain of 3 cases
PERFECT_SWITCH_FORCE int forced(const char *s) { THREE }

// COST: left string chain of 4 cases alone: the code is optimized for size
// FORCED: rewrote string chain of 4 cases
#define WHOLE(word) !strcmp(s, word)
__attribute__((minsize)) int small(const char *s) { FOUR(WHOLE) }

// The remark points at the tests, not into the wrapper.
static int starts_with_tag(const char *s, const char *tag) {
  return !strncmp(s, tag, 5);
}
// CHECK: :[[@LINE+2]]:{{.*}} alone: the comparison may match a prefix
int wrapped(const char *s) {
  return starts_with_tag(s, "first") || starts_with_tag(s, "other");
}
