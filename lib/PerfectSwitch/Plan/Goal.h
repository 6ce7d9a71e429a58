//===- Goal.h - What a piece of code is optimized for -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_PLAN_GOAL_H
#define PERFECTSWITCH_PLAN_GOAL_H

#include "Plan/Price.h"
#include "llvm/IR/PassManager.h"

namespace llvm {
class BasicBlock;
class ProfileSummaryInfo;
} // namespace llvm

namespace perfectswitch {

/// Code that a profile shows to be cold is treated for size.
Goal getGoal(llvm::BasicBlock &BB, llvm::ProfileSummaryInfo &PSI,
             llvm::FunctionAnalysisManager &FAM);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_GOAL_H
