//===- Loops.cpp - The loops that call a contender ------------------------===//
//
// Each contender is linked with its own copy of these loops, so that its call
// is direct and shares no predictor entry with another's. KEY and RESULT give
// the signature of its function.
//
//===----------------------------------------------------------------------===//

#include <cstdint>
#include <string>
#include <string_view>

RESULT lookup(KEY Key) asm("lookup");

/// The least that a caller would do with a result.
template <typename T> static uint64_t use(const T &Result) {
  if constexpr (std::is_integral_v<T>)
    return Result;
  else if constexpr (std::is_pointer_v<T>)
    return *Result;
  else
    return Result.size();
}

template <typename T> static uint64_t digest(const T &Result) {
  if constexpr (std::is_integral_v<T>)
    return Result;
  else
    return std::hash<std::string_view>()(Result);
}

extern "C" uint64_t checksum(const KEY *Keys, size_t Count) {
  uint64_t Sum = 0;
  for (size_t I = 0; I != Count; ++I)
    Sum = Sum * 0x9E3779B97F4A7C15 + digest(lookup(Keys[I]));
  return Sum;
}

extern "C" uint64_t throughput(const KEY *Keys, size_t Count) {
  uint64_t Sum = 0;
  for (size_t I = 0; I != Count; ++I)
    Sum += use(lookup(Keys[I]));
  return Sum;
}

/// Each key waits for the result before it.
extern "C" uint64_t latency(const KEY *Keys, size_t Count) {
  uint64_t Zero = 0;
  asm("" : "+r"(Zero));
  uint64_t Last = 0;
  for (size_t I = 0; I != Count; ++I)
    Last = use(lookup(Keys[I] ^ (Last & Zero)));
  return Last;
}
