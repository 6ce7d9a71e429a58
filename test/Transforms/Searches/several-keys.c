// Several small keys, and bytes of a fixed number, are looked up as one.
// RUN: %{print} %s -o %t.ll 2>&1 | FileCheck %s
// RUN: not grep -E ' br i1 | switch |call .*@(bcmp|memcmp)' %t.ll
// RUN: %{settled}

#include "tables.h"
#include <string.h>

// The first key is the high half.
// CHECK-LABEL: in two_columns on %0[15:0], %1[15:0]
// CHECK: 1074528660 -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} -1{{$}}
// CHECK-NEXT: plan in value form
#define DEVICE(number, value) {number % 5 * 4099, number, value},
int two_columns(unsigned short vendor, unsigned short device) {
  static const struct { unsigned short vendor, device, value; } rows[] = {
      NUMBERS(DEVICE)};
  for (int i = 0; i != COUNT(rows); ++i)
    if (rows[i].vendor == vendor && rows[i].device == device)
      return rows[i].value;
  return -1;
}

#define INNER(outer)                                                           \
  case outer:                                                                  \
    switch (minor) {                                                           \
    case outer + 1: return outer % 11 + 1;                                     \
    case outer + 300: return outer % 13 + 20;                                  \
    case outer + 4000: return outer % 17 + 40;                                 \
    case outer + 50000: return outer % 19 + 60;                                \
    }                                                                          \
    break;
// CHECK-LABEL: in nested on %0[15:0], %1[15:0]
// CHECK: 4587890 -> {{.*}} 25{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in value form
int nested(unsigned short major, unsigned short minor) {
  switch (major) {
    INNER(2) INNER(70) INNER(500) INNER(1300) INNER(4100) INNER(9000)
  }
  return 0;
}

// CHECK-LABEL: in signature on unbounded string, reads up to 4 bytes
// CHECK: "load" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in value form
#define SIGNATURE(name, value) if (!memcmp(p, name "....", 4)) return value;
int signature(const char *p) { NAMES(SIGNATURE) return 0; }

// CHECK-LABEL: in guid on unbounded string, reads up to 16 bytes
// CHECK: "load-0123456789a" -> {{.*}} 22{{$}}
// CHECK: others -> {{.*}} 0{{$}}
// CHECK-NEXT: plan in value form
#define GUID(name, value) if (!memcmp(p, name "-0123456789abcdef", 16)) return value;
int guid(const char *p) { NAMES(GUID) return 0; }
