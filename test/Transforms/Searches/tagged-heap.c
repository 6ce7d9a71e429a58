// Android may tag the heap of any AArch64 program, so that a read past the end
// of a string faults even within its page.
// REQUIRES: aarch64-registered-target
// DEFINE: %{compile} = env PERFECT_SWITCH_OPTIONS=force %clang %{rewrite} \
// DEFINE:   -c %s -o %t.o 2>&1
// RUN: %{compile} --target=aarch64-linux-gnu | FileCheck %s --check-prefix=LINUX
// RUN: %{compile} --target=aarch64-linux-android | FileCheck %s
// LINUX: rewrote string chain of 12 cases
// CHECK: left string chain of 12 cases alone: a lookup would read bytes

#include "words.h"

int strcmp(const char *, const char *);
#define EQUALS(word, value) if (!strcmp(s, word)) return value;
int find(const char *s) { WORDS(EQUALS) return 0; }
