// What the build's flags mean for a chain.
// DEFINE: %{compile} = %clang %{rewrite} -c %s -o %t.o 2>&1
// DEFINE: %{force} = env PERFECT_SWITCH_OPTIONS=force %{compile}

// RUN: %{force} -fno-builtin | FileCheck %s --check-prefix=BUILTIN
// RUN: %{force} -fno-builtin-strcmp | FileCheck %s --check-prefix=BUILTIN
// RUN: %{force} -ffreestanding | FileCheck %s --check-prefix=BUILTIN
// BUILTIN: left string chain of 12 cases alone: the comparing function is not the library's

// Without vectors memchr looks for the NUL, or a loop where it cannot be called.
// DEFINE: %{scalar} = %{force} -mno-implicit-float
// RUN: %{scalar} | FileCheck %s --check-prefix=TAKEN
// RUN: llvm-nm -u %t.o | grep -w memchr
// RUN: %{scalar} -fno-builtin-memchr | FileCheck %s --check-prefix=TAKEN
// RUN: llvm-nm -u %t.o | count 0
// RUN: %{scalar} -DOWN_MEMCHR | FileCheck %s --check-prefix=TAKEN
// RUN: llvm-objdump -r %t.o | not grep memchr
// TAKEN: rewrote string chain of 12 cases

// RUN: %{force} -fsanitize=address | FileCheck %s --check-prefix=SANITIZER
// RUN: %{force} -fsanitize=thread | FileCheck %s --check-prefix=SANITIZER
// SANITIZER: alone: the sanitizer needs to see the comparisons

// RUN: %{force} -fno-jump-tables | FileCheck %s --check-prefix=TABLES
// TABLES: alone: tables are disabled

// RUN: env PERFECT_SWITCH_OPTIONS='method=chm' %{compile} \
// RUN:   | FileCheck %s --check-prefix=CHM
// CHM: rewrote string chain of 12 cases with chm (value form)

// Functions are picked by a jump, and strings from a relative table.
// RUN: %{force} -fPIC -DPOINTERS | FileCheck %s --check-prefix=POINTERS
// RUN: llvm-readelf -S %t.o | not grep data.rel
// POINTERS: rewrote string chain of 12 cases with {{.*}} (value form)
// POINTERS: rewrote string chain of 12 cases with {{.*}} (dispatch form)

// RUN: %{force} -fPIC -DPOINTERS -flto=thin | FileCheck %s --check-prefix=LTO
// LTO: rewrote string chain of 12 cases with {{.*}} (value form)
// LTO: alone: the link step would turn a jump table

// RUN: %{force} -fPIC -DPOINTERS --target=x86_64-linux-gnu -mretpoline \
// RUN:   | FileCheck %s --check-prefix=RETPOLINE
// RETPOLINE: rewrote string chain of 12 cases with {{.*}} (value form)
// RETPOLINE: alone: dispatch needs a jump table

#include "words.h"

int strcmp(const char *, const char *);
#define STRCMP(word, value) if (!strcmp(s, word)) return value;

#ifdef OWN_MEMCHR
void *memchr(const void *s, int c, __SIZE_TYPE__ n) { return 0; }
#endif

#ifndef POINTERS
int number(const char *s) { WORDS(STRCMP) return 0; }
#else
#define NAME(word, value) STRCMP(word, "token " #value)
const char *name(const char *s) { WORDS(NAME) return 0; }

#define DECLARE(word, value) void handler##value(void);
#define HANDLER(word, value) STRCMP(word, handler##value)
WORDS(DECLARE)
void (*handler(const char *s))(void) { WORDS(HANDLER) return 0; }
#endif
