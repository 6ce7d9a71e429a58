// A key that the source reads on some paths only may be read on all of them,
// but not where a sanitizer would report that read.
// DEFINE: %{compile} = env PERFECT_SWITCH_OPTIONS='force;print' \
// DEFINE:   %clang %{rewrite} -c %s -o %t.o 2>&1

// RUN: %{compile} | FileCheck %s --check-prefix=BOTH
// BOTH: search in find on {{.*}}, (load)

// RUN: %{compile} -fsanitize=thread | FileCheck %s
// RUN: %{compile} -fsanitize=address | FileCheck %s
// CHECK: search in find on %{{[0-9]+}}[31:0]{{$}}
// CHECK-NOT: (load)

int major, minor;

#define CASE(variable, key, value) if (variable == key) return value;

int find(void) {
  if (major < 100) {
    CASE(major, 2, 17) CASE(major, 19, 4) CASE(major, 40, 29)
    CASE(major, 73, 8) CASE(major, 96, 51)
  } else if (major == 404) {
    CASE(minor, 1, 3) CASE(minor, 35, 77) CASE(minor, 610, 12) CASE(minor, 7429, 40)
  } else if (major == 869) {
    CASE(minor, 5, 9) CASE(minor, 48, 63) CASE(minor, 202, 21) CASE(minor, 5190, 6)
  }
  return 0;
}
