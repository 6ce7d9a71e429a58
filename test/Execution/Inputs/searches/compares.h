/* A project's own compares. prelude.h includes this once for each linkage. */

#ifdef ONLY_DECLARE
#define BODY(...) ;
#else
#define BODY(...) {__VA_ARGS__}
#endif

// clang-format off
COMPARE(same)(const char *s, const char *word) BODY(
  if (s == word) return 1;
  if (!s || !word) return 0;
  for (; *s == *word; ++s, ++word)
    if (!*s) return 1;
  return 0;)

COMPARE(wrapped)(const char *s, const char *word) BODY(
  return s == word || (s && word && !strcmp(s, word));)

COMPARE(order)(const char *s, const char *word) BODY(
  while (*s && *s == *word) ++s, ++word;
  return (unsigned char)*s - (unsigned char)*word;)

COMPARE(signed_order)(const char *s, const char *word) BODY(
  for (size_t i = 0;; ++i)
    if (s[i] != word[i] || !word[i])
      return (signed char)s[i] - (signed char)word[i];)

COMPARE(starts)(const char *s, const char *word) BODY(
  while (*word)
    if (*s++ != *word++) return 0;
  return 1;)

COMPARE(starts_word)(const char *s, const char *word) BODY(
  while (*word && *word == tolower((unsigned char)*s)) ++s, ++word;
  return !*word && (unsigned)((*s | 32) - 'a') >= 26;)

COMPARE(same_in_locale)(const char *s, const char *word) BODY(
  for (;; ++s, ++word) {
    int first = tolower((unsigned char)*s), second = tolower((unsigned char)*word);
    if (first != second) return 0;
    if (!first) return 1;
  })

COMPARE(same_bytes)(const char *s, size_t n, const char *word, size_t m) BODY(
  if (n != m) return 0;
  for (size_t i = 0; i != n; ++i)
    if (s[i] != word[i]) return 0;
  return 1;)

COMPARE(same_letters)(const char *s, size_t n, const char *word, size_t m) BODY(
  if (n != m) return 0;
  while (n--)
    if (LOWER(s[n] & 255) != LOWER(word[n] & 255)) return 0;
  return 1;)

COMPARE(ends)(const char *s, size_t n, const char *word, size_t m) BODY(
  while (m)
    if (!n || s[--n] != word[--m]) return 0;
  return 1;)

#define FOLDED(fold)                                                           \
  COMPARE(order_##fold)(const char *s, const char *word) BODY(                 \
    for (;; ++s, ++word) {                                                     \
      int first = (unsigned char)*s, second = (unsigned char)*word;            \
      int difference = fold(first) - fold(second);                             \
      if (difference || !first) return difference;                             \
    })
FOLDED(LOWER) FOLDED(UPPER) FOLDED(TABLE) FOLDED(LOCALE)
FOLDED(BIT) FOLDED(DASH) FOLDED(LATIN)
// clang-format on

#undef BODY
#undef COMPARE
