//===- Lowering.h - The price of an ordinary switch -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_LOWERING_H
#define PERFECTSWITCH_PLAN_LOWERING_H

#include "Describe/Partition.h"
#include "Plan/Clusters.h"

namespace perfectswitch {

/// A switch instruction as the back end will lower it.
struct Lowering {
  /// From joinRanges().
  std::vector<CaseRange> Ranges;
  bool IsDefaultReachable = true;
  /// Traffic that reaches the default from nowhere near a case.
  Traffic FarMisses;
  /// The cycles that the condition takes to compute.
  unsigned Latency = 0;

  /// Adds the tree, bit tests and jump tables to \p Cost, and returns the
  /// clusters.
  std::vector<Cluster> addTo(Price &Cost, const Workload &Load,
                             const TargetInfo &Target, Goal G) const;
};

/// \p Key as the back end orders it. CodeGenPrepare widens a narrow condition,
/// with zeros unless it is an argument that arrives sign-extended.
int64_t getLoweredKey(uint64_t Key, const Partition &Source);

/// The bytes of a compare with \p Constant and a short branch.
size_t getTestBytes(int64_t Constant, const TargetInfo &Target);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_LOWERING_H
