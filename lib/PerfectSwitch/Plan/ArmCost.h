//===- ArmCost.h - The price of arms that can merge -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_ARMCOST_H
#define PERFECTSWITCH_PLAN_ARMCOST_H

#include "Plan/Price.h"
#include "Recognize/SwitchModel.h"

namespace perfectswitch {

/// Adds the arms that \p Merged can merge, as they are or once merged, and the
/// calls in the default. Other arms cost the same under every plan.
void addArms(Price &Cost, const SwitchModel &Merged, bool AreMerged);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_ARMCOST_H
