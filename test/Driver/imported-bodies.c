// The body of a helper from another file is still there when the pass runs, and
// keeping it leaves no trace in the object.

// DEFINE: %{flags} =
// DEFINE: %{show} = -mllvm -print-before=perfect-switch
// DEFINE: %{compile} = %clang -O2 %{flags} -DINLINE=inline -c %s \
// DEFINE:   -mllvm -inline-threshold=0 -mllvm -inlinehint-threshold=0
// DEFINE: %{check} = %{compile} -o %t.stock.o && \
// DEFINE:   %{compile} -fpass-plugin=%plugin %{show} -o %t.o 2>&1 \
// DEFINE:   | FileCheck %s && cmp %t.stock.o %t.o
// RUN: %{check}
// REDEFINE: %{flags} = -g -Oz -fPIC
// RUN: %{check}
// REDEFINE: %{flags} = -fsanitize=address
// RUN: %{check}
// REDEFINE: %{flags} = -fcs-profile-generate
// RUN: %{check}

// RUN: %clang -O2 -g -flto=thin -fPIC -DINLINE= -DHELPER -c %s -o %t.helper.o
// RUN: %clang -O2 -g -flto=thin -fPIC -c %s -o %t.user.o
// DEFINE: %{link} = %lld -shared -Bsymbolic --thinlto-jobs=1 %t.helper.o \
// DEFINE:   %t.user.o -mllvm -inline-threshold=0
// RUN: %{link} -o %t.stock.so
// RUN: %{link} --load-pass-plugin=%plugin %{show} -o %t.so 2>&1 | FileCheck %s
// RUN: cmp %t.stock.so %t.so

// CHECK: define available_externally {{.*}} @weigh.perfect.switch.body(

int weigh(const int *weights, const char *text);

#ifdef INLINE
#define STEP(n) sum = sum * 31 ^ weights[text[n] & 3] / (text[n + 1] | 1);
#ifndef HELPER
__attribute__((gnu_inline)) extern
#endif
    INLINE int weigh(const int *weights, const char *text) {
  int sum = 0;
  for (; *text; ++text) {
    STEP(0) STEP(2) STEP(4)
  }
  return sum;
}
#endif

#ifndef HELPER
static const int weights[] = {3, 1, 4, 1};
int use(const char *text) { return weigh(weights, text) + 1; }
#endif
