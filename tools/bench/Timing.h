//===- Timing.h - Side-by-side timing ---------------------------*- C++ -*-===//
//
// Noise only ever adds time, and it comes in bursts. So contenders take turns,
// and each keeps its best round.
//
//===----------------------------------------------------------------------===//

#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <algorithm>
#include <ctime>
#include <limits>
#include <vector>

namespace bench {

/// Stops the compiler from dropping the computation of \p Value.
template <typename T> void keep(const T &Value) {
  asm volatile("" : : "r,m"(Value) : "memory");
}

/// The thread's own time, which stands still while other processes run.
inline double cpuNanoseconds() {
  timespec Now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &Now);
  return static_cast<double>(Now.tv_sec * 1000000000LL + Now.tv_nsec);
}

/// Times `Run(I)` for each I below \p NumContenders, and returns the best time
/// of each in nanoseconds. After three rounds, one that has run for more than
/// \p Patience nanoseconds in all sits out the rest.
template <typename RunFn>
std::vector<double> race(size_t NumContenders, RunFn Run, unsigned Rounds = 9,
                         double Patience = std::numeric_limits<double>::max()) {
  std::vector<double> Best(NumContenders, std::numeric_limits<double>::max());
  for (unsigned Round = 0; Round != Rounds; ++Round) {
    for (size_t I = 0; I != NumContenders; ++I) {
      if (Round >= 3 && Best[I] * Round > Patience)
        continue;
      double Start = cpuNanoseconds();
      Run(I);
      Best[I] = std::min(Best[I], cpuNanoseconds() - Start);
    }
  }
  return Best;
}

/// A race of lookups, in which a long scan need not be timed nine times.
template <typename RunFn>
std::vector<double> raceLookups(size_t NumContenders, RunFn Run) {
  return race(NumContenders, Run, /*Rounds=*/9, /*Patience=*/4e7);
}

} // namespace bench

#endif // BENCH_TIMING_H
