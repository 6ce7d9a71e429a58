/* What the runner needs of the system: fenced memory, locales, and a way to
   survive a fault. With BARE it has none of them, and risks nothing. With
   MEMCHECK, an error that valgrind reports counts as a fault. */

enum { PAGE = 4096 };

/* Two writable pages, between unreadable ones. */
static char *pages;

#ifdef BARE
#include "bare-library.h"

enum { CAN_RISK = 0, NUM_LOCALES = 1 };
#define read(...) system_call(READ, __VA_ARGS__)
#define write(...) system_call(WRITE, __VA_ARGS__)
#define FAULTS(statement) ((statement), 0)

static void use_locale(unsigned number) {}

static void set_up(void) {
  static _Alignas(PAGE) char memory[4 * PAGE];
  pages = memory + PAGE;
}
#else
#include <locale.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NUM_LOCALES = 4 };
static locale_t locales[NUM_LOCALES];
static sigjmp_buf recovery;

#ifdef MEMCHECK
#include <valgrind/valgrind.h>
enum { CAN_RISK = 0 };
#define FAULTS(statement)                                                      \
  ({                                                                           \
    unsigned before = VALGRIND_COUNT_ERRORS;                                   \
    sigsetjmp(recovery, 0) || ((statement), VALGRIND_COUNT_ERRORS != before);  \
  })
#else
enum { CAN_RISK = 1 };
#define FAULTS(statement) (sigsetjmp(recovery, 0) || ((statement), 0))
#endif

static void recover(int signal) { siglongjmp(recovery, 1); }

static void use_locale(unsigned number) { uselocale(locales[number]); }

static void set_up(void) {
  static const char *const names[] = {"C", "C.UTF-8", "tr_TR.UTF-8",
                                      "tr_TR.ISO-8859-9"};
  for (unsigned i = 0; i != NUM_LOCALES; ++i)
    if (!(locales[i] = newlocale(LC_CTYPE_MASK, names[i], 0)))
      perror(names[i]), exit(2);

  char *all = mmap(0, 4 * PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
  pages = all + PAGE;
  if (all == MAP_FAILED || mprotect(pages, 2 * PAGE, PROT_READ | PROT_WRITE))
    perror("fenced pages"), exit(2);

  static const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGFPE};
  struct sigaction action = {.sa_handler = recover, .sa_flags = SA_NODEFER};
  for (unsigned i = 0; i != COUNT(signals); ++i)
    sigaction(signals[i], &action, 0);
}
#endif

/* It may read all its bytes. This one does, so that whether a program faults
   does not depend on the C library. */
NOINLINE int memcmp(const void *first, const void *second, size_t n) {
  const volatile unsigned char *a = first, *b = second;
  if (n)
    (void)a[n - 1], (void)b[n - 1];
  for (size_t i = 0; i != n; ++i)
    if (a[i] != b[i])
      return a[i] - b[i];
  return 0;
}

NOINLINE int bcmp(const void *first, const void *second, size_t n) {
  return memcmp(first, second, n) != 0;
}
