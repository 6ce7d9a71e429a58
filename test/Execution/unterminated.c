// A compare stops at the first difference, so its input need not end in a NUL.
// Here each text lies right before a page that cannot be read.
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin \
// RUN:   -Rpass=perfect-switch %s -o %t 2>&1 | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s

// REMARK-COUNT-4: rewrote string chain

#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))
#define METALS(TEST)                                                           \
  TEST("iron", 1) TEST("copper", 2) TEST("praseodymium", 3) TEST("zinc", 4)    \
  TEST("nickel", 5) TEST("silver", 6)
#define EQUALS(word, value) if (!strcmp(s, word)) return value;
#define ANY_CASE(word, value) if (!strcasecmp(s, word)) return value;
#define STARTS(word, value) if (!strncmp(s, word, strlen(word))) return value;
#define ROW(word, value) {word, value},

NOINLINE int chain(const char *s) { METALS(EQUALS) return 0; }
NOINLINE int any_case(const char *s) { METALS(ANY_CASE) return 0; }
NOINLINE int prefix(const char *s) { METALS(STARTS) return 0; }
NOINLINE int loop(const char *s) {
  static const struct { const char *word; int value; } rows[] = {METALS(ROW)};
#pragma nounroll
  for (int i = 0; i != 6; ++i)
    EQUALS(rows[i].word, rows[i].value)
  return 0;
}

static char *fence;
static const char *place(const char *text, size_t size) {
  return memcpy(fence - size, text, size);
}
static void show(const char *s) {
  printf("%d %d %d %d\n", chain(s), loop(s), any_case(s), prefix(s));
}

int main(void) {
  long page = sysconf(_SC_PAGESIZE);
  fence = page + (char *)mmap(0, 2 * page, PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mprotect(fence, page, PROT_NONE))
    return 1;
  show(place("?", 1));             // CHECK:      0 0 0 0
  show(place("????????????", 12)); // CHECK-NEXT: 0 0 0 0
  show(place("praseo?", 7));       // CHECK-NEXT: 0 0 0 0
  show(place("zinc?", 5));         // CHECK-NEXT: 0 0 0 4
  show(place("zinc", 5));          // CHECK-NEXT: 4 4 4 4
  show(place("Copper", 7));        // CHECK-NEXT: 0 0 2 0
  show(place("praseodymium", 13)); // CHECK-NEXT: 3 3 3 3
  show(place("", 1));              // CHECK-NEXT: 0 0 0 0
  printf("%d\n", prefix(place("iron", 4))); // CHECK-NEXT: 1
}
