//===- Goal.cpp - What a piece of code is optimized for -------------------===//

#include "Plan/Goal.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Transforms/Utils/SizeOpts.h"

using namespace llvm;
using namespace perfectswitch;

Goal perfectswitch::getGoal(BasicBlock &BB, ProfileSummaryInfo &PSI,
                            FunctionAnalysisManager &FAM) {
  Function &F = *BB.getParent();
  if (F.hasMinSize())
    return Goal::MinSize;
  bool IsCold = PSI.hasProfileSummary() &&
                shouldOptimizeForSize(&BB, &PSI,
                                      &FAM.getResult<BlockFrequencyAnalysis>(F),
                                      PGSOQueryType::IRPass);
  return F.hasOptSize() || IsCold ? Goal::Size : Goal::Speed;
}
