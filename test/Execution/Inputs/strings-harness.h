/*===- strings-harness.h - Runs a chain on many strings -----------*- C -*-===*\
|*
|* Each string is tried against an unreadable page on either side, so that a
|* read outside it ends the program. It follows harness.h.
|*
\*===----------------------------------------------------------------------===*/

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* A writable page between two unreadable ones. */
static char *fenced_page(void) {
  static char *page;
  if (page)
    return page;
  size_t size = getpagesize();
  char *all =
      (char *)mmap(0, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (all == MAP_FAILED || mprotect(all + size, size, PROT_READ | PROT_WRITE))
    abort();
  return page = all + size;
}

struct text {
  const char *bytes;
  size_t size;
};

/* SIZED strings have no NUL after them. LAZY ones are sized too, and are not
   read at a length that no literal has. */
enum reading { TERMINATED, SIZED, LAZY };

typedef uint64_t chain(char *s, size_t n, int flag);

static void try_string(chain *run, enum reading how, const char *s, size_t n) {
  if (how == TERMINATED)
    n = strnlen(s, n);
  size_t size = n + (how == TERMINATED);
  for (int place = 0; place != 4; ++place) {
    char *copy = fenced_page() + (place & 1 ? getpagesize() - size : 0);
    memcpy(copy, s, n);
    memset(copy + n, 0, size - n);
    observe(run(copy, n, place >> 1));
  }
}

static void try_neighbours(chain *run, enum reading how, struct text word) {
  char edited[256];
  for (size_t i = 0; i <= word.size; ++i) {
    try_string(run, how, word.bytes, i);
    try_string(run, how, word.bytes + i, word.size - i);
    for (const char *flip = "\x01\x03\x20\x80"; *flip; ++flip) {
      memcpy(edited, word.bytes, word.size + 1);
      edited[i] ^= *flip;
      try_string(run, how, edited, word.size + (i == word.size));
    }
    memcpy(edited, word.bytes, i);
    memcpy(edited + i + 1, word.bytes + i, word.size - i);
    edited[i] = word.bytes[i ? i - 1 : 0];
    try_string(run, how, edited, word.size + 1);
  }
}

static void check_chain(chain *run, enum reading how, const struct text *words,
                        size_t count) {
  trace = 0;
  char is_length[300] = {0};
  for (size_t i = 0; i != count; ++i) {
    try_neighbours(run, how, words[i]);
    is_length[words[i].size] = 1;
  }
  for (size_t n = 0; how == LAZY && n != sizeof is_length; ++n)
    if (!is_length[n])
      observe(run(fenced_page() - getpagesize(), n, n & 1));
  print_trace();
}
