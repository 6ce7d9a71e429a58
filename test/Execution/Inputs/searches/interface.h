/* What generated searches and their runner know of each other. */

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct search {
  uint64_t (*run)(char *s, size_t n, uint64_t a, uint64_t b, uint64_t c,
                  unsigned flags);
  /* Laid out by Inputs.encode, in campaigns/searches/inputs.py. */
  const char *inputs;
  /* The very object that holds one of the words, or null. */
  const char *literal;
};

/* Ends with a row of zeros. */
extern const struct search searches[];

/* The trace takes in each value noted, and what `stored` holds at the time. */
extern uint64_t stored;
void note(uint64_t value);

/* Points at the string's first byte, if it has one. */
extern char *cursor;

/* These hide from the compiler what they do. */
void *launder(const void *pointer);
void swap_bytes(void *first, void *second, size_t size);
__attribute__((pure)) int peek(unsigned value);

#ifdef __cplusplus
}
#endif
