//===- Plan.h - How one lookup is to be made --------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_PLAN_H
#define PERFECTSWITCH_PLAN_PLAN_H

#include "Plan/Lookup.h"
#include "Plan/Offer.h"

namespace perfectswitch {

/// What is left of the old code's branches.
enum class Form : uint8_t { Membership, Value, Merged, Mixed, Dispatch, Index };

Form getForm(const SwitchModel &Model);
llvm::StringRef getName(Form F);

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
  /// Long ranges and a dominant case keep ordinary tests, and Root gets the
  /// rest.
  std::vector<Case> TestedFirst;
  PlanNode Root;
  Offer Summary;

  void print(llvm::raw_ostream &OS) const;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_PLAN_H
