// In Turkish, I and i are two letters, and ISO 8859-9 pairs each with a byte
// over 127. Case-blind lookups give what the C library gives, with no option.
// RUN: rm -rf %t.locales && mkdir %t.locales
// RUN: localedef -i tr_TR -f ISO-8859-9 %t.locales/tr_TR.ISO-8859-9
// RUN: %clang -O2 -fpass-plugin=%plugin -Rpass=perfect-switch %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: env LOCPATH=%t.locales %t | FileCheck %s

// REMARK-COUNT-3: rewrote string chain

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define NOINLINE __attribute__((noinline))
#define TAGS(TEST)                                                             \
  TEST("title", 1) TEST("body", 2) TEST("LINK", 3) TEST("link", 4)             \
  TEST("head", 5) TEST("table", 6) TEST("form", 7) TEST("span", 8)             \
  TEST("meta", 9) TEST("code", 10) TEST("label", 11) TEST("frame", 12)         \
  TEST("style", 13) TEST("abbr", 14) TEST("area", 15) TEST("menu", 16)         \
  TEST("audio", 17) TEST("embed", 18) TEST("small", 19) TEST("track", 20)
#define EQUALS(word, value) if (!strcasecmp(s, word)) return value;
#define STARTS(word, value) if (!strncasecmp(s, word, strlen(word))) return value;
#define ROW(word, value) {word, value},

NOINLINE int chain(const char *s) { TAGS(EQUALS) return 0; }
NOINLINE int prefix(const char *s) { TAGS(STARTS) return 0; }
NOINLINE int loop(const char *s) {
  static const struct { const char *word; int value; } rows[] = {TAGS(ROW)};
#pragma nounroll
  for (int i = 0; i != sizeof rows / sizeof *rows; ++i)
    EQUALS(rows[i].word, rows[i].value)
  return 0;
}

static void show(const char *locale) {
  const char *texts[] = {"BODY", "TiTLE", "TITLE", "T\xddTLE",
                         "LINK", "link",  "l\xfdnk"};
  printf("%s:", setlocale(LC_CTYPE, locale));
  for (int i = 0; i != 7; ++i)
    printf(" %d%d%d", chain(texts[i]), prefix(texts[i]), loop(texts[i]));
  puts("");
}

int main(void) {
  show("C");                // CHECK:      C: 222 111 111 000 333 333 000
  show("tr_TR.ISO-8859-9"); // CHECK-NEXT: 9: 222 111 000 111 333 444 333
}
