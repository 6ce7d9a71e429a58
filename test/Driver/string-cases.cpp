// Cases that each build a std::string. So many keep LLVM from inlining the
// constructor; the pass merges the calls, and passes the one left its length.

// DEFINE: %{build} = --driver-mode=g++ -std=c++17 %remarks %s -o %t 2>&1
// RUN: %clangxx -O2 -S -emit-llvm %s -o - | FileCheck %s -check-prefix=STOCK
// STOCK: invoke void @_ZNSt7__cxx1112basic_string{{.*}}C2I{{.*}}PKc
// RUN: %forced %{build} -O2 -g | FileCheck %s && %t
// RUN: %forced %{build} -O2 -fsanitize=address | FileCheck %s && %t
// RUN: %forced %{build} -O2 -flto=thin -fuse-ld=lld | FileCheck %s && %t

#include "Inputs/keys.h"
#include <cstdlib>
#include <new>
#include <string>

#define SHORT(key, position)                                                   \
  case key:                                                                    \
    return #key;
#define FILLER(key, position)                                                  \
  case key + 2:                                                                \
    return "a" #key;                                                           \
  case key + 4:                                                                \
    return "bb" #key;                                                          \
  case key + 6:                                                                \
    return "ccc" #key;
#define LONG(key, position)                                                    \
  case -key:                                                                   \
    return "too long to be stored in place: " #key;

// CHECK-DAG: :[[@LINE+2]]:{{.*}} rewrote
NOINLINE std::string name(int Key) {
  switch (Key) { CASES(SHORT) CASES(LONG) CASES(FILLER) }
  return "";
}

static int Unwound;
struct Guard {
  ~Guard() { ++Unwound; }
};

// The constructors are invoked here, since they may throw past the guard.
// CHECK-DAG: :[[@LINE+3]]:{{.*}} rewrote
NOINLINE std::string guarded(int Key) {
  Guard Witness;
  switch (Key) { CASES(SHORT) CASES(LONG) CASES(FILLER) }
  return "";
}

static bool IsOutOfMemory;
NOINLINE void *operator new(size_t Size) {
  return IsOutOfMemory ? throw std::bad_alloc() : std::malloc(Size);
}
NOINLINE void operator delete(void *Memory) noexcept { std::free(Memory); }
NOINLINE void operator delete(void *Memory, size_t) noexcept {
  std::free(Memory);
}

static bool unwinds(int Key) {
  Unwound = 0;
  IsOutOfMemory = true;
  try {
    guarded(Key);
  } catch (const std::bad_alloc &) {
    IsOutOfMemory = false;
  }
  return !IsOutOfMemory && Unwound == 1;
}

static volatile int Zero;

#define TEST(key, position)                                                    \
  for (auto *Function : {name, guarded})                                       \
    if (Function(key + Zero) != #key || !Function(key + 1 + Zero).empty() ||   \
        Function(Zero - key) != "too long to be stored in place: " #key ||     \
        !unwinds(Zero - key))                                                  \
      return 1;
int main() { CASES(TEST) }
