/*===- Loop.c - The timed loop, linked into each contender ----------------===*\
|*
|* Each contender has its own copy, so that the call is direct.
|*
\*===----------------------------------------------------------------------===*/

#include <stddef.h>
#include <stdint.h>

__attribute__((visibility("hidden"))) int lookup(const char *Text, size_t Size);

/* Token I starts at Starts[I], and a NUL stands before the next one. */
uint64_t run(const char *Text, const uint32_t *Starts, size_t Count) {
  uint64_t Sum = 0;
  for (size_t I = 0; I != Count; ++I)
    Sum = Sum * 3 + lookup(Text + Starts[I], Starts[I + 1] - Starts[I] - 1);
  return Sum;
}
