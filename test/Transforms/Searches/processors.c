// A helper is shared only by functions for the same processor.
// REQUIRES: host-x86_64
// RUN: %clang %{rewrite} -S -emit-llvm %s -o - | FileCheck %s

#include "words.h"
int strcmp(const char *, const char *);
#define EQUALS(word, value) if (!strcmp(s, word)) return value;

// CHECK-LABEL: define {{.*}} @recent(
// CHECK: call {{.*}} [[RECENT:@perfect.switch.follow[.0-9A-F]*]](
#ifndef PORTABLE
__attribute__((target("avx2,bmi2")))
#endif
int recent(const char *s) { WORDS(EQUALS) return -1; }

// CHECK-LABEL: define {{.*}} @plain(
// CHECK-NOT: [[RECENT]](
// CHECK: call {{.*}} [[PLAIN:@perfect.switch.follow[.0-9A-F]*]](
int plain(const char *s) { WORDS(EQUALS) return -2; }

// CHECK-LABEL: define {{.*}} @also_plain(
// CHECK: call {{.*}} [[PLAIN]](
int also_plain(const char *s) { WORDS(EQUALS) return -3; }
