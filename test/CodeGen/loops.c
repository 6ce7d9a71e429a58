// RUN: %clang --target=x86_64-linux-gnu -O2 -fno-unroll-loops -S \
// RUN:   -fpass-plugin=%plugin %s -o - | FileCheck %s
// RUN: %if llvm-22 %{ %clang --target=x86_64-linux-gnu -march=x86-64-v3 -O2 -S \
// RUN:   -fpass-plugin=%plugin %s -o - | FileCheck %s --check-prefix=VECTOR %}

// clang-format off
static inline unsigned pick(unsigned X) {
  switch (X) {
  case 3: return 100;      case 100: return 5000;  case 5000: return 37;
  case 77777: return 4000; case 999: return 77777; case 123456: return 3;
  case 4242: return 999;   case 37: return 123456;
  default: return 4242;
  }
}

// The only branch in the loop is the one that closes it.
// CHECK-LABEL: sum:
// CHECK:     [[LOOP:.LBB[0-9_]+]]: {{.*}}Loop Header
// CHECK-NOT: {{^[[:space:]]+j}}
// CHECK:     jne [[LOOP]]
// VECTOR-LABEL: sum:
// VECTOR: vpcmpeqd {{.*}}%ymm
unsigned sum(const unsigned *Keys, unsigned long Count) {
  unsigned Sum = 0;
  for (unsigned long I = 0; I != Count; ++I)
    Sum += pick(Keys[I]);
  return Sum;
}

// Even where each key waits for the last result.
// CHECK-LABEL: chain:
// CHECK:     [[LOOP:.LBB[0-9_]+]]: {{.*}}Loop Header
// CHECK-NOT: {{^[[:space:]]+j}}
// CHECK:     jne [[LOOP]]
unsigned chain(const unsigned *Keys, unsigned long Count) {
  unsigned State = 0;
  for (unsigned long I = 0; I != Count; ++I)
    State = pick(State ^ Keys[I]);
  return State;
}

// CHECK-LABEL: stridedChain:
// CHECK:     [[LOOP:.LBB[0-9_]+]]: {{.*}}Loop Header
// CHECK-NOT: {{^[[:space:]]+j}}
// CHECK:     jne [[LOOP]]
unsigned stridedChain(const unsigned *Keys, unsigned long Count) {
  unsigned State = 0;
  for (unsigned long I = 0; I != Count; ++I) {
    switch (State ^ Keys[I]) {
    case 0: State = 700; break;   case 100: State = 30000; break;
    case 200: State = 5; break;   case 300: State = 100; break;
    case 400: State = 917; break; case 500: State = 200; break;
    case 600: State = 44; break;  case 700: State = 600; break;
    default: State = 0;
    }
  }
  return State;
}
