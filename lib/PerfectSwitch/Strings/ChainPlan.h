//===- ChainPlan.h - Whether and how to hash a chain ------------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_CHAINPLAN_H
#define PERFECTSWITCH_STRINGS_CHAINPLAN_H

#include "PerfectHash/Program.h"
#include "PerfectHash/StringFunction.h"
#include "Remarks.h"
#include "Strings/Chain.h"
#include "Target.h"

namespace llvm {
class TargetLibraryInfo;
} // namespace llvm

namespace perfectswitch::strings {

/// What is done with the slot.
enum class ChainForm : uint8_t {
  /// All words have one outcome, so only the hit matters.
  Membership,
  /// The words only pick constants. Misses get a slot too, and the switch on
  /// the slot becomes a load.
  Value,
  /// A branch on the hit, then a switch on the slot.
  Dispatch,
};

struct ChainPlan {
  perfecthash::StringFunction Hash;
  /// Its input is the length.
  perfecthash::Program Code;
  perfecthash::Probe<perfecthash::Program::Value> Found;
  ChainForm Form;
  /// Whether the pointer may be fetched only once the length is some word's.
  bool GuardsPointer;
  Offer Summary;
};

struct ChainDecision {
  /// Null if the plan is to be carried out.
  const Refusal *Why = nullptr;
  std::optional<ChainPlan> Plan;
  std::optional<Price> Baseline;
};

/// Whether all strings go to one place, the words with nothing but constants.
bool onlyPicksValues(const Chain &C);

/// Whether the hits of \p C differ in more than what a table can hold.
bool needsJump(const Chain &C, const TargetInfo &Target);

ChainDecision decide(const Chain &C, const TargetInfo &Target,
                     const llvm::TargetLibraryInfo &Library, Options Opts,
                     Goal G);

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_CHAINPLAN_H
