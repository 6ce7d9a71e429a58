//===- Obstacles.h - Why a search could not be followed ---------*- C++ -*-===//

#ifndef PERFECTSWITCH_DRIVE_OBSTACLES_H
#define PERFECTSWITCH_DRIVE_OBSTACLES_H

#include "Drive/Remarks.h"
#include "Explore/Seeds.h"

namespace perfectswitch {

/// What stands in the way of \p S, if it looks like the search of a table with
/// enough rows to matter. \p Fallback is given where nothing else is to blame,
/// and may be null.
std::optional<Report> explainSeed(const Seed &S, const Bindings &Bound,
                                  ModuleFacts &Facts, const Refusal *Fallback);

/// Each chain of calls that compare one string with literals, by a function
/// that cannot be looked into; with its first call.
std::vector<std::pair<llvm::Instruction *, Report>>
explainCalls(llvm::Function &F, llvm::FunctionAnalysisManager &FAM);

} // namespace perfectswitch

#endif // PERFECTSWITCH_DRIVE_OBSTACLES_H
