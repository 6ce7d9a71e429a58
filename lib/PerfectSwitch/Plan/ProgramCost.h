//===- ProgramCost.h - Straight-line code's price ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_PROGRAMCOST_H
#define PERFECTSWITCH_PLAN_PROGRAMCOST_H

#include "PerfectHash/Program.h"
#include "Target.h"
#include "llvm/ADT/ArrayRef.h"

namespace perfectswitch {

struct ProgramCost {
  /// Machine instructions issued.
  unsigned Instructions = 0;
  /// Cycles from the inputs to the last result.
  unsigned Latency = 0;
  size_t CodeBytes = 0;
  size_t TableBytes = 0;
};

/// Prices the steps of \p Code that \p Results depend on.
ProgramCost
priceProgram(const perfecthash::Program &Code,
             const std::vector<perfecthash::Program::Value> &Results,
             const TargetInfo &Target);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_PROGRAMCOST_H
