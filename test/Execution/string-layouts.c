// Each layout of the keys, and each way to find a string's end, gives what the
// old code does at every alignment and across the end of a page.
// REQUIRES: host-x86_64
// DEFINE: %{run} = %clang -O2 %s %t.stock.o %t.ours.o -o %t && %t
// DEFINE: %{ours} = %clang -fpass-plugin=%plugin -Rpass=perfect-switch \
// DEFINE:   -DNAME=ours -c %s -o %t.ours.o 2>&1
// RUN: %clang -O1 -DNAME=stock -c %s -o %t.stock.o
// RUN: %{ours} -O2 | FileCheck %s
// RUN: %{run}
// RUN: %{ours} -O2 -fno-builtin-memchr | FileCheck %s
// RUN: %{run}
// RUN: %{ours} -O2 -mno-sse | FileCheck %s
// RUN: %{run}

// Words alone would take 4, 8 and 16 KiB.
// CHECK: rewrote string chain of 40 cases {{.*}}: {{1?[0-9]{3} }}table bytes
// CHECK: rewrote string chain of 41 cases {{.*}}: {{[12]?[0-9]{3} }}table bytes
// CHECK: rewrote string chain of 321 cases {{.*}}: {{[0-7][0-9]{3} }}table bytes
// CHECK: rewrote string chain of 40 cases

#include <string.h>
#include <strings.h>

#define FIVE(F, p) F(p) F(p "x") F(p "_one") F(p "thirteen") F(p "-0123456789abc")
#define FORTY(F, p)                                                            \
  FIVE(F, p "a") FIVE(F, p "b") FIVE(F, p "cd") FIVE(F, p "e")                 \
  FIVE(F, p "fg") FIVE(F, p "h") FIVE(F, p "ij") FIVE(F, p "k")
#define MANY(F)                                                                \
  FORTY(F, "") FORTY(F, "m") FORTY(F, "no") FORTY(F, "p") FORTY(F, "qr")       \
  FORTY(F, "s") FORTY(F, "tu") FORTY(F, "v") F(LONG)
#define LONG "a literal of more than thirty-two bytes"
#define ITEM(word) word,
static const char *const words[] = {MANY(ITEM)};
enum { Count = sizeof words / sizeof *words };

#ifdef NAME
#define EXACT(word) if (!strcmp(s, word)) return __COUNTER__ + 1;
#define BLIND(word) if (!strcasecmp(s, word)) return __COUNTER__ + 1;
static int chain(const char *s) { FORTY(EXACT, "") return 0; }
static int with_long(const char *s) { FORTY(EXACT, "p") EXACT(LONG) return 0; }
static int table(const char *s) {
  for (int i = 0; i != Count; ++i)
    if (!strcmp(s, words[i]))
      return i + 1;
  return 0;
}
static int any_case(const char *s) { FORTY(BLIND, "qr") return 0; }
int (*const NAME[])(const char *) = {chain, with_long, table, any_case};
#else
#include <stdio.h>
#include <sys/mman.h>

enum { Page = 4096, Longest = 48 };
extern int (*const stock[4])(const char *), (*const ours[4])(const char *);

static int differs(char *at, const char *text) {
  strcpy(at, text);
  for (int i = 0; i != 4; ++i)
    if (stock[i](at) != ours[i](at))
      return printf("lookup %d is wrong for '%s' at %p\n", i, at, (void *)at);
  return 0;
}

int main(void) {
  char *pages = mmap(0, 3 * Page, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED || mprotect(pages + 2 * Page, Page, PROT_NONE))
    return 2;
  static const char flips[] = {0, 1, 0x20, 0x80};
  for (int i = 0; i != Count; ++i)
    for (size_t place = 0; place <= strlen(words[i]); ++place)
      for (int flip = place != 0; flip != sizeof flips; ++flip) {
        char text[Longest] = {0};
        strcpy(text, words[i])[place] ^= flips[flip];
        if (differs(pages + 2 * Page - strlen(text) - 1, text))
          return 1;
        for (int before = flip ? i % 7 : 0; before < Longest; before += flip ? 7 : 1)
          if (differs(pages + Page - before, text))
            return 1;
      }
  return 0;
}
#endif
