//===- Timing.h - Side-by-side timing ---------------------------*- C++ -*-===//
//
// Noise only ever adds time, and it comes in bursts. So contenders take turns,
// and each keeps its best round.
//
//===----------------------------------------------------------------------===//

#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <algorithm>
#include <chrono>
#include <limits>
#include <vector>

namespace bench {

/// Stops the compiler from dropping the computation of \p Value.
template <typename T> void keep(const T &Value) {
  asm volatile("" : : "r,m"(Value) : "memory");
}

/// Times `Run(I)` for each I below \p NumContenders, and returns the best time
/// of each in nanoseconds.
template <typename RunFn>
std::vector<double> race(size_t NumContenders, RunFn Run, unsigned Rounds = 9) {
  using Clock = std::chrono::steady_clock;
  std::vector<double> Best(NumContenders, std::numeric_limits<double>::max());
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    for (size_t I = 0; I != NumContenders; ++I) {
      Clock::time_point Start = Clock::now();
      Run(I);
      std::chrono::duration<double, std::nano> Time = Clock::now() - Start;
      Best[I] = std::min(Best[I], Time.count());
    }
  }
  return Best;
}

} // namespace bench

#endif // BENCH_TIMING_H
