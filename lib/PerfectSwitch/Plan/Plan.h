//===- Plan.h - How one switch is to be rewritten ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_PLAN_H
#define PERFECTSWITCH_PLAN_PLAN_H

#include "Plan/Lookup.h"
#include "Remarks.h"

namespace perfectswitch {

/// A lookup, or a range test that chooses between two further nodes.
struct PlanNode {
  std::shared_ptr<const Lookup> Leaf;
  /// Unsigned and inclusive.
  uint64_t Low = 0, High = 0;
  /// For the keys in that range, then for the others.
  std::vector<PlanNode> Children;

  Traffic getFlow() const {
    return Leaf ? Leaf->Flow : Children[0].getFlow() + Children[1].getFlow();
  }
};

struct Plan {
  const SwitchModel *Model;
  /// Long ranges and a dominant case stay in an ordinary switch, whose default
  /// is Root.
  std::vector<Case> TestedFirst;
  PlanNode Root;
  Offer Summary;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_PLAN_H
