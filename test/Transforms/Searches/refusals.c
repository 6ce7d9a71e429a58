// Each refusal of a chain says why. Only those on grounds of cost give way to
// `force`.
// DEFINE: %{compile} = %clang %{rewrite} -Rpass-analysis=perfect-switch -c %s \
// DEFINE:   -o %t.o 2>&1
// RUN: %{compile} | FileCheck %s --check-prefixes=CHECK,COST
// RUN: env PERFECT_SWITCH_OPTIONS=force %{compile} \
// RUN:   | FileCheck %s --check-prefixes=CHECK,FORCED

#include "PerfectSwitch/Control.h"
#include "words.h"
#include <string.h>

#define STRCMP(word, value) if (!strcmp(s, word)) return value;
#define THREE STRCMP("alpha", 5) STRCMP("beta", 9) STRCMP("gamma", 2)

// The mark follows the chain when it is inlined.
// CHECK-DAG: :[[@LINE+2]]:{{.*}} left string chain of 12 cases alone: PERFECT_SWITCH_FORBID is set
PERFECT_SWITCH_FORBID static int forbidden(const char *s) {
  WORDS(STRCMP)
  return 0;
}
int calls_forbidden(const char *s) { return forbidden(s); }

// COST-DAG:   :[[@LINE+2]]:{{.*}} left string chain of 3 cases alone: so few comparisons
// FORCED-DAG: :[[@LINE+1]]:{{.*}} rewrote string chain of 3 cases
int three(const char *s) { THREE return 0; }

// CHECK-DAG: :[[@LINE+1]]:{{.*}} rewrote string chain of 3 cases
PERFECT_SWITCH_FORCE int forced(const char *s) { THREE return 0; }

// COST-DAG:   :[[@LINE+3]]:{{.*}} left string chain of 4 cases alone: the code is optimized for size
// FORCED-DAG: :[[@LINE+2]]:{{.*}} rewrote string chain of 4 cases
__attribute__((minsize)) int small(const char *s) {
  THREE STRCMP("sigma", 7) return 0;
}

// The remark points at the tests, not into the wrapper.
static int is_tag(const char *s, const char *tag) { return !strcmp(s, tag); }
// COST-DAG:   :[[@LINE+3]]:{{.*}} left string chain of 3 cases alone
// FORCED-DAG: :[[@LINE+2]]:{{.*}} rewrote string chain of 3 cases
int wrapped(const char *s) {
  return is_tag(s, "first") || is_tag(s, "other") || is_tag(s, "last");
}
