// A lookup may read past the end of a small buffer. The optimizer that runs after
// it must still see that those reads depend on what the buffer holds.
// DEFINE: %{build} = env PERFECT_SWITCH_OPTIONS=force %clang -O2 \
// DEFINE:   -fpass-plugin=%plugin -Rpass=perfect-switch %s
// RUN: %{build} -flto=thin -fuse-ld=lld -o %t.thin 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: %t.thin | FileCheck %s
// RUN: %{build} -emit-llvm -c -o %t.bc
// RUN: %clang -O3 %t.bc -o %t.again && %t.again | FileCheck %s

// The loads of blocks are assembly, which must suit the assembler.
// RUN: %{build} -masm=intel -fno-integrated-as -o %t.intel
// RUN: %t.intel | FileCheck %s

// REMARK-COUNT-6: rewrote string chain
// REMARK-NOT: rewrote

#include <stdio.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define NOINLINE static __attribute__((noinline))
#define WORDS(TEST)                                                            \
  TEST("do", 1) TEST("if", 2) TEST("for", 3) TEST("else", 4) TEST("while", 5)  \
  TEST("continue", 6)
#define EQUALS(word, value) if (!strcmp(s, word)) return value;
#define STARTS(word, value) if (!strncmp(s, word, sizeof word - 1)) return value;
INLINE int by_blocks(const char *s) { WORDS(EQUALS) return 0; }
INLINE int by_memchr(const char *s) {
  WORDS(EQUALS) EQUALS("__builtin_va_arg_pack", 7) return 0;
}
INLINE int prefix(const char *s) { WORDS(STARTS) return 0; }

const char *volatile texts[] = {"if", "while"};
INLINE char *fill(char *buffer, int text) {
  for (int i = 0; (buffer[i] = texts[text][i]); ++i)
    continue;
  return buffer;
}

#define TWICE(lookup, size)                                                    \
  NOINLINE void twice_##lookup(void) {                                         \
    char buffer[size] = {0};                                                   \
    int first = lookup(fill(buffer, 0));                                       \
    if (first)                                                                 \
      printf("%d %d\n", first, lookup(fill(buffer, 1)));                       \
  }
TWICE(by_blocks, 8) TWICE(by_memchr, 16) TWICE(prefix, 8)

// Even the load of a word would be too large for this one.
char tiny[4];
int in_tiny(void) { return prefix(tiny); }

// CHECK-COUNT-3: 2 5
int main(void) {
  twice_by_blocks();
  twice_by_memchr();
  twice_prefix();
}
