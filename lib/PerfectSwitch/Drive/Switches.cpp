//===- Switches.cpp - Rewrites a function's switches ----------------------===//

#include "Drive/Switches.h"
#include "Directive.h"
#include "Plan/Feedback.h"
#include "Plan/Legality.h"
#include "Recognize/Edges.h"
#include "Rewrite/Rewriter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
/// A switch, and what the analyses said of it before the first rewrite.
struct Site {
  /// Null once it is rewritten, or folded into another.
  WeakVH Switch;
  Setting Where;
  bool FeedsItself;
  /// The latest refusal.
  Report Refused = {};
};
} // namespace

/// Outer switches come first, so that they can fold in their defaults.
static std::vector<Site> findSites(Function &F, Judge &J) {
  std::vector<Site> Sites;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F))
    if (auto *SI = dyn_cast<SwitchInst>(BB->getTerminator())) {
      Setting Where = J.getSetting(*BB);
      Where.IsForced = getDirective(*SI) == Directive::Force;
      Sites.push_back({SI, Where,
                       feedsItself(*BB, SI->getCondition(),
                                   J.FAM.getResult<LoopAnalysis>(F))});
    }
  return Sites;
}

static const Refusal *checkLimits(const SwitchInst &SI) {
  if (SI.getCondition()->getType()->getIntegerBitWidth() > 64)
    return &refusal::TooWide;
  if (SI.getNumCases() > MaxCases)
    return &refusal::TooManyCases;
  return isa<Constant>(SI.getCondition()) ? &refusal::Trivial : nullptr;
}

static bool visit(Site &S, Judge &J, OptimizationRemarkEmitter &Emitter) {
  auto &SI = *cast<SwitchInst>(S.Switch);
  const TargetInfo &Target = J.getTarget(*SI.getFunction());
  auto Refuse = [&](const Refusal &Why) {
    S.Refused = {"switch", SI.getNumCases(), 0, {}, getUsersPlace(SI), &Why};
    return false;
  };
  if (const Refusal *Why = checkLegality(SI, Target))
    return Refuse(*Why);
  if (const Refusal *Why = checkLimits(SI))
    return Refuse(*Why);

  Partition P = describeSwitch(SI);
  if (P.Labels.empty())
    return Refuse(refusal::Trivial);
  P.Load.FeedsItself = S.FeedsItself;
  std::unique_ptr<Verdict> V = J.decide(std::move(P), S.Where);
  V->Summary.Place = getUsersPlace(SI);
  if (!V->isAccepted()) {
    S.Refused = std::move(V->Summary);
    return false;
  }
  J.announce(*V, Emitter);
  rewrite(*V->Chosen, Target, J.Pool);
  return true;
}

bool perfectswitch::rewriteSwitches(Function &F, Judge &J) {
  if (none_of(F, [](const BasicBlock &BB) {
        return isa<SwitchInst>(BB.getTerminator());
      }))
    return false;
  std::vector<Site> Sites = findSites(F, J);
  auto &Emitter = J.FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);

  // A rewrite can turn the arms of an outer switch into plain code. Going on
  // until nothing changes leaves nothing for a second run.
  bool HasChanged = false;
  for (bool Again = true; std::exchange(Again, false);)
    for (Site &S : Sites)
      if (S.Switch && visit(S, J, Emitter))
        HasChanged = Again = true;
  for (const Site &S : Sites)
    if (S.Switch)
      S.Refused.emit(Emitter, *cast<Instruction>(S.Switch)->getParent());

  if (HasChanged)
    J.FAM.invalidate(F, PreservedAnalyses::none());
  return HasChanged;
}
