/* Runs each generated search on many inputs.

     stock </dev/null >expected    writes a hash of what each call did
     rewritten <expected           names each search that does otherwise

   A risky input is one that the search may fault on. It is tried on the
   rewritten code only if the stock code survived it. */

#include "harness.h"
#include "interface.h"
#include "platform.h"

/* As in campaigns/searches/inputs.py. */
enum trait {
  TERMINATED = 1,
  NO_INNER_NUL = 2,
  WRITES = 4,
  KEEPS_STATE = 8,
  USES_LOCALE = 16,
  TAKES_NULL = 32
};

enum { MAX_TEXT = 300, MAX_ROWS = 1024, NUM_FLAGS = 8, FAULT = 0 };

struct text {
  size_t size;
  char bytes[MAX_TEXT];
};

struct point {
  uint64_t values[3];
};

/* The search being run, and what it is given next. */
static const struct search *search;
static unsigned seed, traits, slack, num_words, num_points, reported;
static struct text words[MAX_ROWS];
static struct point points[MAX_ROWS], point;
static unsigned flags, locale;
static uint64_t random_state;

static uint32_t hashes[1 << 24];
static size_t num_hashes, num_expected;
static int status;

uint64_t stored;
char *cursor;

void note(uint64_t value) {
  observe(stored);
  observe(value);
}

void *launder(const void *pointer) { return (void *)pointer; }

int peek(unsigned value) { return mix(value + stored) >> 63; }

void swap_bytes(void *first, void *second, size_t size) {
  for (char *a = first, *b = second; size--; ++a, ++b) {
    char byte = *a;
    *a = *b, *b = byte;
  }
}

static uint64_t random_bits(void) { return mix(mix(++random_state)); }

static unsigned below(unsigned limit) {
  return (random_bits() >> 32) * limit >> 32;
}

/*===- Reporting ----------------------------------------------------------===*/

static void say(const char *text) {
  while (*text)
    write(2, text++, 1);
}

static void say_number(const char *label, uint64_t value, unsigned digits) {
  say(label);
  while (digits < 16 && value >> 4 * digits)
    ++digits;
  while (digits--)
    write(2, &"0123456789abcdef"[value >> 4 * digits & 15], 1);
}

enum problem { TOO_MANY, UNSOUND, NEW_FAULT, DIFFERENT };

/* Tells of each problem once for a search. */
static void fail(enum problem problem, const char *where,
                 const struct text *text, size_t n) {
  static const char *const problems[] = {
      "too many calls in one file", "a fault on a sound input",
      "a new fault or valgrind error", "a different result or trace"};
  if (reported & 1 << problem)
    return;
  reported |= 1 << problem;
  status = 1;
  say_number("seed 0x", seed, 1);
  say(": "), say(problems[problem]), say(" for s=\"");
  for (size_t i = 0; i != text->size; ++i)
    if (text->bytes[i] >= ' ' && text->bytes[i] <= '~')
      write(2, &text->bytes[i], 1);
    else
      say_number("\\x", text->bytes[i] & 255, 2);
  say("\" ("), say(where);
  say_number(") n=0x", n, 1);
  say_number(" a=0x", point.values[0], 1);
  say_number(" b=0x", point.values[1], 1);
  say_number(" c=0x", point.values[2], 1);
  say_number(" flags=", flags, 1);
  say_number(" locale=", locale, 1);
  say("\n");
}

/*===- One call -----------------------------------------------------------===*/

static NOINLINE uint32_t hash_call(char *s, size_t n) {
  static char elsewhere;
  trace = stored = 0;
  cursor = n ? s : &elsewhere;
  const uint64_t *values = point.values;
  if (FAULTS(note(search->run(s, n, values[0], values[1], values[2], flags))))
    return FAULT;
  if (traits & WRITES && n && s >= pages && s < pages + 2 * PAGE)
    observe(*s);
  return trace >> 32 | 1;
}

static void call(char *s, size_t n, int is_risky, const char *where,
                 const struct text *text) {
  if (is_risky && (!CAN_RISK || traits & KEEPS_STATE))
    return;
  if (num_hashes == COUNT(hashes))
    return fail(TOO_MANY, where, text, n);
  uint32_t *expected = &hashes[num_hashes++];
  if (!num_expected) {
    *expected = hash_call(s, n);
    if (*expected == FAULT && CAN_RISK && !is_risky)
      fail(UNSOUND, where, text, n);
  } else if (*expected != FAULT) {
    uint32_t found = hash_call(s, n);
    if (found != *expected)
      fail(found == FAULT ? NEW_FAULT : DIFFERENT, where, text, n);
  }
}

static size_t clip_at_nul(const struct text *text, size_t n) {
  for (size_t i = 0; traits & NO_INNER_NUL && i < n && i < text->size; ++i)
    if (!text->bytes[i])
      return i;
  return n;
}

/* Gives the search all that it may read, and on one side or other no more. */
static void try_text(const struct text *text, size_t n) {
  size_t end = text->size + (traits & TERMINATED);
  size_t size = end < slack ? slack : end;
#ifdef MEMCHECK
  static const char *const names[] = {"filling a block", "in a larger block"};
  unsigned place = below(2);
  char *s = malloc(size + 80 * place);
#else
  static const char *const names[] = {"before a fence", "after a fence",
                                      "across pages"};
  unsigned place = below(3);
  char *s = (char *[]){pages + 2 * PAGE - size, pages,
                       pages + PAGE - below(size + 20)}[place];
#endif
  memcpy(s, text->bytes, text->size);
  memset(s + text->size, 0, end - text->size);
  memset(s + end, "ab\0"[below(3)], size - end);
  call(s, clip_at_nul(text, n), 0, names[place], text);
#ifdef MEMCHECK
  free(s);
#endif
}

static void try_unterminated(const struct text *text, size_t n) {
  if (text->size < slack)
    return;
  char *s = memcpy(pages + 2 * PAGE - text->size, text->bytes, text->size);
  call(s, clip_at_nul(text, n), 1, "unterminated, before a fence", text);
}

/*===- Choosing inputs ----------------------------------------------------===*/

static void shuffle_integers(void) {
  flags = below(NUM_FLAGS);
  point = points[below(num_points)];
}

static void try_shuffled(const struct text *text, size_t n) {
  shuffle_integers();
  try_text(text, n);
}

static struct text join(const struct text *first, const struct text *second) {
  struct text both = *first;
  memcpy(both.bytes + both.size, second->bytes, second->size);
  both.size += second->size;
  return both;
}

/* 0xdd and 0xfd are the dotted capital and dotless small I of ISO 8859-9. */
static char other_case(char byte) {
  if ((byte | 32) == 'i' && below(2))
    return below(2) ? 0xdd : 0xfd;
  if ((byte & 0xdf) == 0xdd && below(2))
    return below(2) ? 'i' : 'I';
  return byte ^ 32;
}

static void try_edits(const struct text *word, size_t at) {
  struct text edited = *word;
  const char byte = word->bytes[at];
  const char others[] = {byte ^ 3, other_case(byte), byte ^ 1 << below(8),
                         "\0-_ "[below(4)]};
  for (unsigned i = 0; i != COUNT(others); ++i) {
    edited.bytes[at] = others[i];
    try_shuffled(&edited, edited.size);
  }
  edited.size = at + 1;
  edited.bytes[at] = others[below(COUNT(others))];
  if (traits & TERMINATED && below(2))
    try_unterminated(&edited, edited.size);
  edited.size = at;
  try_shuffled(&edited, at);
  try_shuffled(word, at);
}

static void try_word(const struct text *word) {
  const size_t size = word->size;
  const struct text *other = &words[below(num_words)];
  const struct text longer = join(word, other), later = join(other, word);
  for (unsigned i = 0; i != num_points && i != 6; ++i)
    for (int step = -1; step <= 1; ++step) {
      point = points[i];
      point.values[0] += step;
      for (flags = 0; flags != NUM_FLAGS; ++flags)
        if (!step || !below(4))
          try_text(flags & 1 && below(2) ? &longer : word, size);
    }
  for (size_t at = 0; at != size; ++at)
    if (at < 2 || at + 2 >= size || below(size) < 6)
      try_edits(word, at);
  for (unsigned i = 0; i != num_words && i != 12; ++i)
    if (words[i].size < longer.size)
      try_shuffled(&longer, words[i].size);
  try_shuffled(&longer, longer.size);
  try_shuffled(&later, later.size);

  struct text edited = *word;
  for (unsigned i = 0; i != 4; ++i) {
    const struct text extra = {1, {"\0a .\xff"[below(5)]}};
    const struct text padded = join(word, &extra), more = join(&padded, other);
    try_shuffled(&padded, size + i % 2);
    try_shuffled(&more, i % 2 ? more.size : size + 1);
    for (size_t at = 0; at != size; ++at)
      if (i == 0 || below(2))
        edited.bytes[at] = other_case(word->bytes[at]);
    try_shuffled(&edited, size);
  }

  if (traits & TERMINATED)
    try_unterminated(below(2) ? word : &longer, size);
  /* A test of the end need not read the start, nor the other way round. */
  size_t missing = 1 + below(40);
  if (!(traits & TERMINATED) && !slack) {
    memcpy(pages, word->bytes, size);
    call(pages - missing, missing + size, 1, "with no start", word);
  }
  if (!below(4)) {
    edited = *word;
    while (edited.size != MAX_TEXT / 2)
      edited.bytes[edited.size++] = 'a';
    try_unterminated(&edited, edited.size + missing);
  }
}

static void try_strings(void) {
  static const struct text none;
  for (unsigned i = 0; i != num_words; ++i)
    if (below(num_words) < (locale ? 8 : 64))
      try_word(&words[i]);
  try_shuffled(&none, 0);
  for (flags = 0; flags != NUM_FLAGS; ++flags) {
    point = points[below(num_points)];
    call(pages + 2 * PAGE,
         flags & 1 ? below(140) : words[below(num_words)].size, 1, "unreadable",
         &none);
    if (traits & TAKES_NULL)
      call(0, 0, 0, "null", &none);
    if (search->literal && !(traits & WRITES) && slack <= words[0].size)
      call((char *)search->literal, clip_at_nul(words, words[0].size), 0,
           "the literal itself", words);
  }
}

static void try_point(void) {
  const struct text *word = &words[below(num_words)];
  try_text(word, word->size);
}

static void try_near(const struct point *center) {
  point = *center;
  for (flags = 0; flags != NUM_FLAGS; ++flags)
    try_point();
  for (unsigned i = 0; i != 3; ++i) {
    uint64_t value = center->values[i];
    if (i && !value && !points[0].values[i])
      continue;
    const uint64_t others[] = {value - 1,
                               value + 1,
                               value + below(70),
                               value ^ 1ull << below(8),
                               value ^ 1ull << below(32),
                               value ^ 1ull << below(64),
                               value ^ 0x80ull << 8 * below(8),
                               value ^ -1ull << (8 << below(3)),
                               points[below(num_points)].values[i],
                               random_bits()};
    for (unsigned j = 0; j != COUNT(others); ++j) {
      point = *center;
      point.values[i] = others[j];
      flags = below(NUM_FLAGS);
      try_point();
    }
  }
}

static void try_first(uint64_t value) {
  shuffle_integers();
  point.values[0] = value;
  try_point();
}

static void try_integers(void) {
  for (unsigned i = 0; i != num_points; ++i)
    try_near(&points[i]);
  for (unsigned byte = 0; byte != 256; ++byte)
    try_first(byte);
  for (unsigned bit = 0; bit != 64; ++bit) {
    try_first(1ull << bit);
    try_first(~0ull >> bit);
    try_first(below(1 << 16));
    try_first(below(1 << 21));
  }
}

static uint64_t take(const char **bytes, unsigned size) {
  uint64_t value = 0;
  while (size--)
    value = value << 8 | (*(*bytes)++ & 255);
  return value;
}

static void run_search(void) {
  const char *bytes = search->inputs;
  random_state = mix(seed = take(&bytes, 4));
  traits = take(&bytes, 1);
  slack = take(&bytes, 1);
  num_words = take(&bytes, 2);
  num_points = take(&bytes, 2);
  words[0].size = reported = 0;
  for (struct text *word = words; word != words + num_words; ++word) {
    word->size = take(&bytes, 1);
    memcpy(word->bytes, bytes, word->size);
    bytes += word->size;
  }
  for (unsigned i = 0; i != 3 * num_points; ++i)
    points[i / 3].values[i % 3] = take(&bytes, take(&bytes, 1));

  for (locale = traits & USES_LOCALE ? NUM_LOCALES : 1; locale--;) {
    use_locale(locale);
    if (num_words)
      try_strings();
  }
  locale = 0;
  if (!num_words || num_points > 6)
    try_integers();
}

int main(void) {
  set_up();
  char *bytes = (char *)hashes;
  for (long size; (size = read(0, bytes + num_expected,
                               sizeof hashes - num_expected)) > 0;)
    num_expected += size;
  for (search = searches; search->run; ++search)
    run_search();
  for (size_t done = 0; !num_expected && done != 4 * num_hashes;) {
    long size = write(1, bytes + done, 4 * num_hashes - done);
    if (size <= 0)
      return 2;
    done += size;
  }
  return status;
}
