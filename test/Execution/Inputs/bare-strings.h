/*===- bare-strings.h - <string.h> for tests with no C library ----*- C -*-===*/

/* Optimized, each of these would become a call to itself. */
#define ROUTINE __attribute__((noinline, optnone, used))

ROUTINE size_t strnlen(const char *s, size_t limit) {
  size_t n = 0;
  while (n != limit && s[n])
    ++n;
  return n;
}

ROUTINE size_t strlen(const char *s) { return strnlen(s, SIZE_MAX); }

ROUTINE int memcmp(const void *first, const void *second, size_t n) {
  const unsigned char *a = first, *b = second;
  for (size_t i = 0; i != n; ++i)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

ROUTINE int bcmp(const void *a, const void *b, size_t n) {
  return memcmp(a, b, n);
}

ROUTINE int strncmp(const char *a, const char *b, size_t limit) {
  size_t n = strnlen(a, limit);
  return memcmp(a, b, n + (n != limit));
}

ROUTINE int strcmp(const char *a, const char *b) {
  return strncmp(a, b, SIZE_MAX);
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
