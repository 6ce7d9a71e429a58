/* What every generated file of searches starts with. */

#include "interface.h"

#ifdef BARE
size_t strlen(const char *);
int strcmp(const char *, const char *), strcasecmp(const char *, const char *);
int strncmp(const char *, const char *, size_t);
int strncasecmp(const char *, const char *, size_t);
int memcmp(const void *, const void *, size_t), tolower(int);
char *strchr(const char *, int), *strcpy(char *, const char *);
void *memchr(const void *, int, size_t), *memcpy(void *, const void *, size_t);
void *bsearch(const void *, const void *, size_t, size_t,
              int (*)(const void *, const void *));
#else
#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#endif

#define NOINLINE __attribute__((noinline))
#define INLINE inline __attribute__((always_inline))

#define FOUR(f, c) f(c), f(c + 1), f(c + 2), f(c + 3)
#define SIXTEEN(f, c)                                                          \
  FOUR(f, c), FOUR(f, c + 4), FOUR(f, c + 8), FOUR(f, c + 12)
#define QUARTER(f, c)                                                          \
  SIXTEEN(f, c), SIXTEEN(f, c + 16), SIXTEEN(f, c + 32), SIXTEEN(f, c + 48)
#define EVERY_BYTE(f)                                                          \
  QUARTER(f, 0), QUARTER(f, 64), QUARTER(f, 128), QUARTER(f, 192)

/* Ways to fold case. The last three are nearly ASCII's, but not quite. */
#define LOWER(c) ((unsigned)(c) - 'A' < 26 ? (c) + 32 : (c))
#define UPPER(c) ((c) >= 'a' && (c) <= 'z' ? (c) - 32 : (c))
#define TABLE(c) lower_table[c]
#define LOCALE(c) tolower(c)
#define BIT(c) ((c) ? (c) | 32 : 0)
#define DASH(c) ((c) == '_' ? '-' : LOWER(c))
#define LATIN(c) latin_table[c]
#define LOWER_LATIN(c) (((c) & 127) - 65u < 26 ? (c) + 32 : (c))
static const unsigned char lower_table[] = {EVERY_BYTE(LOWER)};
static const unsigned char latin_table[] = {EVERY_BYTE(LOWER_LATIN)};

/* Each compare comes inlined, called, left to LLVM, and from another file. */
#define COMPARE(name) static INLINE int inlined_##name
#include "compares.h"
#define COMPARE(name) static NOINLINE int called_##name
#include "compares.h"
#define COMPARE(name) static int plain_##name
#include "compares.h"
#ifdef __cplusplus
#define COMPARE(name) extern "C" int far_##name
#else
#define COMPARE(name) int far_##name
#endif
#ifndef DEFINE_FAR_COMPARES
#define ONLY_DECLARE
#endif
#include "compares.h"

static int sign(int value) { return (value > 0) - (value < 0); }

/* Its frame is too large for the inliner to put into a caller. */
__attribute__((used)) static void report(const char *text, int level) {
  char line[8192];
  size_t size = strlen(text);
  memcpy(line, text, size);
  line[size] = level;
  const char *copy = (const char *)launder(line);
  for (size_t i = 0; i <= size; ++i)
    note(copy[i]);
  note(size), note(level), note(size + level), note(size * level);
}

#ifdef __cplusplus
#include <algorithm>
#include <string>
#include <string_view>

struct Noisy {
  ~Noisy() { note(1); }
};

static NOINLINE void throw_if(bool condition, int value) {
  note(value);
  if (condition)
    throw value;
}
#endif
