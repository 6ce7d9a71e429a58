//===- Clusters.h - How LLVM groups a switch's cases ------------*- C++ -*-===//
//
// Gives the clusters of SwitchCG::SwitchLowering, which needs a machine
// function and quadratic time. A unit test holds the two together.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_PLAN_CLUSTERS_H
#define PERFECTSWITCH_PLAN_CLUSTERS_H

#include "Plan/Price.h"

namespace perfectswitch {

inline constexpr unsigned MaxBitTestDestinations = 3;

/// Consecutive keys with one destination, as signed numbers.
struct CaseRange {
  int64_t Low;
  int64_t High;
  unsigned Destination;
  Traffic Taken;
  /// The part of all misses that lies just outside the range.
  double NearMisses = 0;
};

struct Cluster {
  enum Kind : uint8_t { Range, JumpTable, BitTests };
  Kind How;
  llvm::ArrayRef<CaseRange> Ranges;
};

/// The number of values from \p Low to \p High, saturated where a percentage of
/// it would overflow.
uint64_t getSpan(int64_t Low, int64_t High);

/// Sorts \p Ranges and joins neighbours with one destination.
std::vector<CaseRange> joinRanges(std::vector<CaseRange> Ranges);

/// The result refers to \p Ranges, which come from joinRanges().
std::vector<Cluster> findClusters(llvm::ArrayRef<CaseRange> Ranges,
                                  const TargetInfo &Target, Goal G);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_CLUSTERS_H
