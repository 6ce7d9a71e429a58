//===- Planner.h - Whether and how to rewrite -------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_PLANNER_H
#define PERFECTSWITCH_PLAN_PLANNER_H

#include "Plan/Candidates.h"

namespace perfectswitch {

struct Decision {
  /// Null if Best is to be carried out.
  const Refusal *Why = nullptr;
  std::optional<Plan> Best;
  /// The price of leaving the code as it is.
  Price Baseline;
  /// Of a switch.
  size_t NumClusters = 0;
  std::vector<Offer> Candidates;
};

/// Decides on a partition that may legally be rewritten, given its two models.
Decision decide(const SwitchModel &Merged, const SwitchModel &Plain,
                const PlanContext &Context);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_PLANNER_H
