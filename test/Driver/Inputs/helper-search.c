// A search that calls nothing of the C library.

#ifndef MODE
#define MODE
#endif
#ifndef HELPER
#define HELPER always_inline
#endif

static inline __attribute__((HELPER)) int same(const char *a,
                                               const char *b) MODE {
  while (*a && *a == *b)
    ++a, ++b;
  return *a == *b;
}

static const char *const letters[] = {"alpha", "beta",  "gamma",  "delta",
                                      "zeta",  "eta",   "theta",  "iota",
                                      "kappa", "sigma", "lambda", "mu"};

int find(const char *s) MODE {
  for (int i = 0; i != 12; ++i)
    if (same(s, letters[i]))
      return i;
  return -1;
}
