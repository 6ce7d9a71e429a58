// RUN: %clang --target=x86_64-linux-gnu -O2 -fpass-plugin=%plugin -S -emit-llvm \
// RUN:   -fno-discard-value-names -Rpass=perfect-switch %s -o - 2>%t | FileCheck %s
// RUN: FileCheck %s --check-prefix=REMARK < %t

// clang-format off
void report(int);
void one(void), two(void);

#define VALUES                                                                 \
  case 3: return 1000;      case 100: return 22;   case 5000: return 37;       \
  case 77777: return 4000;  case 999: return 99;   case 123456: return 7;      \
  case -5: return 61000;    case 4242: return 13;  case 31337: return 512;

// REMARK: rewrote switch of 9 cases {{.*}} (value form)
// CHECK-LABEL: @defaultRunsCode(
// CHECK:     br i1
// CHECK-NOT: {{br i1|switch i}}
// CHECK:     ret i32
int defaultRunsCode(int X) {
  switch (X) {
  VALUES
  default: report(X); return 0;
  }
}

// Misses and constants take no branch but the one that finds the code case.
// REMARK: rewrote switch of 10 cases {{.*}} (mixed form)
// CHECK-LABEL: @mixed(
// CHECK:     br i1
// CHECK-NOT: {{br i1|switch i}}
// CHECK:     ret i32
int mixed(int X) {
  switch (X) {
  VALUES
  case 555555: one(); return 1;
  default: return 0;
  }
}

// REMARK: rewrote switch of 12 cases {{.*}} (membership form)
// CHECK-LABEL: @membership(
// CHECK-COUNT-2: br i1
// CHECK-NOT:     {{br i1|switch i}}
// CHECK:         ret void
void membership(int X) {
  switch (X) {
  case 3: case 100: case 5000: case 77777: case 999: case 123456: one(); break;
  case -5: case 4242: case 31337: case 808: case 65000: case 17000: two(); break;
  }
}

// One odd case does not cost a dense switch its table.
// REMARK: rewrote switch of 10 cases with reversible (mixed form)
// CHECK-LABEL: @oneOddCase(
// CHECK-NOT: switch i
// CHECK:     ret i32
int oneOddCase(int X) {
  switch (X) {
  case 0: return 1000; case 1: return 22; case 2: return 37; case 3: return 400;
  case 4: return 99;   case 5: return 7;  case 6: return 13; case 7: return 512;
  case 8: return 61;   case 9: one(); return 1;
  default: return 0;
  }
}

// CHECK-LABEL: @byteKeys(
// CHECK-NOT: {{br i1|switch i|%keys}}
// CHECK:     ret i32
int byteKeys(unsigned char X) {
  switch (X) {
  case 1: return 5;    case 65: return 9;   case 66: return 300; case 67: return 2;
  case 98: return 77;  case 99: return 41;  case 134: return 6;  case 135: return 80;
  case 136: return 13; case 137: return 1;  case 138: return 90; case 139: return 4;
  case 140: return 55; case 141: return 18;
  default: return 0;
  }
}

// LLVM tests a bit here, and returns the key.
// CHECK-LABEL: @cheaperFold(
// CHECK-NOT: perfect.switch
// CHECK:     ret i32
int cheaperFold(int X) {
  switch (X) {
  case 1: return 1; case 2: return 2; case 4: return 4; case 8: return 8;
  default: return 0;
  }
}
