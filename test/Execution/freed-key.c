// That a parameter can be read holds only until something may have freed it.
// REQUIRES: host-x86_64
// RUN: env PERFECT_SWITCH_OPTIONS=force %clang -O2 -fpass-plugin=%plugin \
// RUN:   -I %S/../Transforms/Searches/Inputs -Rpass=perfect-switch %s -o %t 2>&1 \
// RUN:   | FileCheck %s --check-prefix=REMARK
// RUN: %t | FileCheck %s

// REMARK-COUNT-2: rewrote scan

#define _GNU_SOURCE
#include "tables.h"
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define NOINLINE __attribute__((noinline))

static const struct { const char *name; int modes; } rows[] = {NAMES(ROW)};

NOINLINE int get_modes(char *name) {
  return *name == 'q' ? munmap(name, 4096) : 255;
}

NOINLINE int unmap(void *name) { return munmap(name, 4096); }

#define SEARCH(modes)                                                          \
  for (int i = 0; i != COUNT(rows); ++i)                                       \
    if (rows[i].modes & modes && !strcmp(name, rows[i].name))                  \
      return i;                                                                \
  return -1

NOINLINE int find(char name[static 32]) {
  int modes = get_modes(name);
  SEARCH(modes);
}

// LLVM says that fclose frees nothing, but it calls back.
NOINLINE int find_after_close(char name[static 32], FILE *file) {
  int modes = fclose(file);
  SEARCH(modes);
}

static char *map(const char *text) {
  return strcpy(mmap(0, 4096, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), text);
}

int main(void) {
  printf("%d\n", find(map("load"))); // CHECK: 17
  printf("%d\n", find(map("quit"))); // CHECK-NEXT: -1
  char *name = map("load");
  FILE *file = fopencookie(name, "r", (cookie_io_functions_t){.close = unmap});
  printf("%d\n", find_after_close(name, file)); // CHECK-NEXT: -1
}
