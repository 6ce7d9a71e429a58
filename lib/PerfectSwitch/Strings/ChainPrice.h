//===- ChainPrice.h - The cost of a chain and of its lookup -----*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_CHAINPRICE_H
#define PERFECTSWITCH_STRINGS_CHAINPRICE_H

#include "Strings/ChainPlan.h"

namespace perfectswitch::strings {

Workload getWorkload(const Chain &C);

/// The fraction of all hits that each word gets.
std::vector<double> getShares(const Chain &C);

/// Adds the tests that a lookup would skip.
void addChain(Price &Cost, const Chain &C, const TargetInfo &Target);

void addLookup(Price &Cost, const Chain &C, const ChainPlan &Plan,
               const TargetInfo &Target);

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_CHAINPRICE_H
