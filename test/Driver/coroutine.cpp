// ThinLTO may put off splitting a coroutine until the link. Its suspend switch
// is left for that, while a switch of the user's is rewritten.

// DEFINE: %{build} = --driver-mode=g++ -std=c++20 -O2 -flto=thin -fuse-ld=lld
// RUN: %forced %{build} %remarks %s -o %t 2>&1 | FileCheck %s && %t

// CHECK-NOT: rewrote switch of 2 cases
// CHECK:     rewrote switch of 12 cases
// CHECK-NOT: rewrote switch of 2 cases

#include "Inputs/keys.h"
#include <coroutine>

struct Generator {
  struct promise_type {
    int Latest = 0;
    Generator get_return_object() { return {Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int Value) {
      Latest = Value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  using Handle = std::coroutine_handle<promise_type>;
  Handle Frame;
};

static volatile int Key;

static int pick() {
  switch (Key) { CASES(VALUE) }
  return -1;
}

NOINLINE Generator generate() {
  for (;;)
    co_yield pick();
}

#define TEST(key, position)                                                    \
  Key = key;                                                                   \
  Frame.resume();                                                              \
  if (Frame.promise().Latest != key % 97 + position * position)                \
    return 1;
int main() {
  Generator::Handle Frame = generate().Frame;
  CASES(TEST)
  Frame.destroy();
}
