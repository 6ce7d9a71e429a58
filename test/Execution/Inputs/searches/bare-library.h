/* The C library, as far as searches use it, for targets that have none. */

/* Optimized, each of these would become a call to itself. */
#define ROUTINE __attribute__((noinline, optnone, used))

ROUTINE size_t strlen(const char *s) {
  size_t n = 0;
  while (s[n])
    ++n;
  return n;
}

ROUTINE int tolower(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c; }

ROUTINE int strncmp(const char *a, const char *b, size_t limit) {
  for (; limit; --limit, ++a, ++b)
    if (*a != *b || !*a)
      return (*a & 255) - (*b & 255);
  return 0;
}

ROUTINE int strncasecmp(const char *a, const char *b, size_t limit) {
  for (; limit; --limit, ++a, ++b)
    if (tolower(*a) != tolower(*b) || !*a)
      return tolower(*a & 255) - tolower(*b & 255);
  return 0;
}

ROUTINE int strcmp(const char *a, const char *b) {
  return strncmp(a, b, SIZE_MAX);
}

ROUTINE int strcasecmp(const char *a, const char *b) {
  return strncasecmp(a, b, SIZE_MAX);
}

ROUTINE void *memchr(const void *bytes, int byte, size_t n) {
  for (char *p = (char *)bytes; n; --n, ++p)
    if (*p == (char)byte)
      return p;
  return 0;
}

ROUTINE char *strchr(const char *s, int byte) {
  return memchr(s, byte, strlen(s) + 1);
}

ROUTINE void *bsearch(const void *key, const void *rows, size_t count,
                      size_t size, int (*order)(const void *, const void *)) {
  for (size_t low = 0; low < count;) {
    size_t middle = (low + count) / 2;
    char *row = (char *)rows + middle * size;
    int sign = order(key, row);
    if (!sign)
      return row;
    if (sign < 0)
      count = middle;
    else
      low = middle + 1;
  }
  return 0;
}

ROUTINE void *memcpy(void *to, const void *from, size_t n) {
  for (size_t i = 0; i != n; ++i)
    ((char *)to)[i] = ((const char *)from)[i];
  return to;
}

ROUTINE void *memset(void *to, int byte, size_t n) {
  for (size_t i = 0; i != n; ++i)
    ((char *)to)[i] = byte;
  return to;
}

ROUTINE char *strcpy(char *to, const char *from) {
  return memcpy(to, from, strlen(from) + 1);
}
