//===- Legality.h - Where no table may be made ------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_LEGALITY_H
#define PERFECTSWITCH_PLAN_LEGALITY_H

#include "Describe/Partition.h"
#include "Refusal.h"
#include "Target.h"

namespace llvm {
class Instruction;
} // namespace llvm

namespace perfectswitch {

/// Keep refusal::TooManyCases in step.
inline constexpr unsigned MaxCases = 1U << 20;

/// Why no lookup may take the place of \p I, whatever it matches; or null.
const Refusal *checkLegality(const llvm::Instruction &I,
                             const TargetInfo &Target);

/// The same for a string, whose bytes a lookup reads in its own way.
const Refusal *checkString(const Partition &P, const TargetInfo &Target);

/// Whether the link step would make a table with dynamic relocations of a dense
/// switch of ours that picks \p NumAddresses addresses.
bool wouldGainRelocations(const llvm::Module &M, size_t NumAddresses,
                          const TargetInfo &Target, const Options &Opts);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_LEGALITY_H
