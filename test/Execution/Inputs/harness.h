/* What generated C and C++ tests run in. Each test is given its inputs, and a
   hash of all that it observes is printed. With BARE defined it needs no C
   library, so that other targets need nothing but an emulator. */

#include <stddef.h>
#include <stdint.h>

#define NOINLINE __attribute__((noinline))
#define INLINE inline __attribute__((always_inline))
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

struct key {
  uint64_t low, high;
};

struct test {
  uint64_t (*run)(uint64_t low, uint64_t high);
  const struct key *keys;
  unsigned num_keys, width, only_keys;
};

struct pair {
  const char *text;
  size_t length;
};

struct record {
  uint32_t a, b, c, d, e, f;
};

static uint64_t trace;
struct record record;
char exported[] = "exported";
static char writable[] = "writable";

static uint64_t mix(uint64_t value) {
  value *= 0x9e3779b97f4a7c15;
  return (value ^ value >> 29) + 1;
}

NOINLINE static uint64_t observe(uint64_t value) {
  return trace = mix(trace ^ value);
}

NOINLINE static uint64_t observe_two(uint32_t first, int8_t second) {
  observe(first);
  return observe(second);
}

NOINLINE static void observe_text(const char *text) {
  for (; text && *text; ++text)
    observe((unsigned char)*text);
}

NOINLINE static void observe_real(double value) {
  union {
    double value;
    uint64_t bits;
  } both = {value};
  observe(both.bits);
}

static void observe_record(void) {
  observe(record.a + 3 * record.b + 5 * record.c + 7 * record.d + 9 * record.e +
          11 * record.f);
}

static void probe(const struct test *test, uint64_t low, uint64_t high) {
  observe(test->run(low, high));
}

/* Every value of up to 16 bits. Otherwise each key, its neighbors, the key
   with each bit flipped, the next of its stride, and random values. */
static void probe_all(const struct test *test) {
  if (test->width <= 16 && !test->only_keys) {
    for (uint32_t value = 0; value < (uint32_t)1 << test->width; ++value)
      probe(test, value, 0);
    return;
  }
  uint64_t previous = 0;
  for (unsigned i = 0; i < test->num_keys; ++i) {
    struct key key = test->keys[i];
    probe(test, key.low, key.high);
    if (test->only_keys)
      continue;
    probe(test, key.low - 1, key.high);
    probe(test, key.low + 1, key.high);
    probe(test, 2 * key.low - previous, key.high);
    probe(test, i, 0);
    for (unsigned bit = 0; bit < test->width; ++bit) {
      uint64_t mask = (uint64_t)1 << bit % 64;
      probe(test, key.low ^ (bit < 64 ? mask : 0),
            key.high ^ (bit < 64 ? 0 : mask));
    }
    for (unsigned round = 0; round < 8; ++round)
      probe(test, mix(mix(key.low) + round), key.high);
    previous = key.low;
  }
}

#ifdef BARE
enum call { READ, WRITE, EXIT };

static long system_call(enum call call, long first, const void *second,
                        long third) {
#if defined(__i386__)
  long result = (const long[]){3, 4, 1}[call];
  __asm__ volatile("int $0x80"
                   : "+a"(result)
                   : "b"(first), "c"(second), "d"(third)
                   : "memory");
#elif defined(__aarch64__)
  long number = (const long[]){63, 64, 93}[call];
  register long x8 __asm__("x8") = number, result __asm__("x0") = first;
  register long x1 __asm__("x1") = (long)second, x2 __asm__("x2") = third;
  __asm__ volatile("svc 0"
                   : "+r"(result)
                   : "r"(x8), "r"(x1), "r"(x2)
                   : "memory");
#elif defined(__mips64)
  long number = (const long[]){5000, 5001, 5058}[call];
  register long result __asm__("$2") = number;
  register long a0 __asm__("$4") = first, a1 __asm__("$5") = (long)second;
  register long a2 __asm__("$6") = third;
  __asm__ volatile("syscall"
                   : "+r"(result)
                   : "r"(a0), "r"(a1), "r"(a2)
                   : "$7", "memory");
#elif defined(__sparc__)
  long number = (const long[]){3, 4, 1}[call];
  register long g1 __asm__("g1") = number, result __asm__("o0") = first;
  register long o1 __asm__("o1") = (long)second, o2 __asm__("o2") = third;
  __asm__ volatile("ta 0x6d"
                   : "+r"(result)
                   : "r"(g1), "r"(o1), "r"(o2)
                   : "cc", "memory");
#endif
  return result;
}

int main(void);

#ifdef __i386__
__attribute__((force_align_arg_pointer))
#endif
void _start(void) {
  system_call(EXIT, main(), 0, 0);
}

static void print_trace(void) {
  char line[17];
  for (unsigned i = 0; i < 16; ++i)
    line[i] = "0123456789abcdef"[trace >> (60 - 4 * i) & 15];
  line[16] = '\n';
  system_call(WRITE, 1, line, sizeof(line));
}
#else
#include <stdio.h>

static void print_trace(void) {
  printf("%016llx\n", (unsigned long long)trace);
  fflush(stdout);
}
#endif

static int run_tests(const struct test *const *tests, unsigned count) {
  static const struct record empty = {0};
  for (unsigned i = 0; i < count; ++i) {
    trace = 0;
    record = empty;
    probe_all(tests[i]);
    print_trace();
  }
  return 0;
}

/* Lets a test decide a branch of another program, whose own condition picks
   the test's input: a key, or now and then a miss. */
static INLINE int decide(const struct test *test, uint64_t condition) {
  uint64_t choice = observe(condition);
  struct key key = test->keys[(uint32_t)choice % test->num_keys];
  if (!test->only_keys && choice >> 62 == 0)
    key.low += condition + 1;
  return (test->run(key.low, key.high) % 8 == 7) != (condition != 0);
}
