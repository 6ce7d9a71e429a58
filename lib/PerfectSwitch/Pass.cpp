//===- Pass.cpp - Recognize, plan, rewrite, remark ------------------------===//

#include "PerfectSwitch/Pass.h"
#include "Directive.h"
#include "Explore/ImportedBodies.h"
#include "Plan/Goal.h"
#include "Plan/Legality.h"
#include "Plan/Planner.h"
#include "Recognize/Lengths.h"
#include "Rewrite/Rewriter.h"
#include "Strings/StringChains.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"

using namespace llvm;
using namespace perfectswitch;

namespace {
/// A switch, and what the analyses said of it before the first rewrite.
struct Site {
  /// Null once it is rewritten, or folded into another.
  WeakVH Switch;
  Goal G;
  bool IsInInnermostLoop;
  /// Reports the latest refusal.
  std::function<void()> Explain;
  /// The sizes of the model that was refused.
  std::array<size_t, 4> Outline = {};
};

class ModuleRewriter {
public:
  ModuleRewriter(Module &M, ModuleAnalysisManager &MAM, const Options &Opts)
      : FAM(MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager()),
        PSI(MAM.getResult<ProfileSummaryAnalysis>(M)), Opts(Opts), Pool(M) {}

  bool run(Function &F);

private:
  std::vector<Site> findSites(Function &F);
  bool visit(Site &S, const TargetInfo &Target,
             OptimizationRemarkEmitter &Emitter);

  FunctionAnalysisManager &FAM;
  ProfileSummaryInfo &PSI;
  const Options &Opts;
  TargetOracle Oracle;
  SearchCache Searches;
  TablePool Pool;
};
} // namespace

/// Outer switches come first, so that they can fold in their defaults.
std::vector<Site> ModuleRewriter::findSites(Function &F) {
  std::vector<Site> Sites;
  for (BasicBlock *BB : ReversePostOrderTraversal<Function *>(&F)) {
    if (!isa<SwitchInst>(BB->getTerminator()))
      continue;
    Goal G = getGoal(*BB, PSI, FAM);
    const Loop *L =
        Opts.PreLink ? FAM.getResult<LoopAnalysis>(F).getLoopFor(BB) : nullptr;
    Sites.push_back({BB->getTerminator(), G, L && L->isInnermost(), nullptr});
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

bool ModuleRewriter::visit(Site &S, const TargetInfo &Target,
                           OptimizationRemarkEmitter &Emitter) {
  auto &SI = *cast<SwitchInst>(S.Switch);
  auto Refuse = [&](const Refusal &Why) {
    S.Explain = [&] {
      Remarks(Emitter, SI, "switch", SI.getNumCases()).refused(Why);
    };
    return false;
  };
  if (const Refusal *Why = checkLegality(SI, Target))
    return Refuse(*Why);
  if (const Refusal *Why = checkLimits(SI))
    return Refuse(*Why);

  SwitchEdges Edges = collectEdges(SI);
  if (Edges.Labels.empty())
    return Refuse(refusal::Trivial);
  SwitchModel Merged = buildMergedModel(Edges, Target);
  std::array Outline = {Edges.Labels.size(), Edges.Edges.size(),
                        Merged.Actions.size(), Merged.Outcomes.size()};
  if (std::exchange(S.Outline, Outline) == Outline)
    return false;
  if (S.G == Goal::Speed)
    addLengthColumns(Merged, FAM);
  SwitchModel Plain = buildPlainModel(Edges);

  PlanContext Context{Target, Opts, S.G, S.IsInInnermostLoop, Searches};
  Context.Opts.Force |= getDirective(SI) == Directive::Force;
  // The options were for the hash that gives the slot.
  Context.IsSlot = getDirective(SI) == Directive::Slot;
  if (Context.IsSlot)
    Context.Opts = {perfecthash::Method::Reversible, /*Minimal=*/false,
                    /*Force=*/false, Opts.PreLink};
  Decision D = decide(Merged, Plain, Context);

  Remarks Report(Emitter, SI, "switch", Edges.Labels.size());
  Report.setClusters(D.NumClusters);
  std::optional<Plan> Chosen = std::move(D.Best);
  S.Explain = [Report, D,
               Best = Chosen ? std::optional(Chosen->Summary) : std::nullopt] {
    for (const Offer &Candidate : D.Candidates)
      Report.considered(Candidate, D.Baseline);
    if (D.Why && Best)
      Report.declined(*D.Why, *Best, D.Baseline);
    else if (D.Why)
      Report.refused(*D.Why);
    else if (Best)
      Report.rewritten(*Best, D.Baseline);
  };
  // The chain has had its remark.
  if (Context.IsSlot)
    S.Explain = [] {};
  if (D.Why || !Chosen)
    return false;
  S.Explain();
  rewriteSwitch(*Chosen, Pool);
  return true;
}

bool ModuleRewriter::run(Function &F) {
  if (none_of(F, [](const BasicBlock &BB) {
        return isa<SwitchInst>(BB.getTerminator());
      }))
    return false;
  std::vector<Site> Sites = findSites(F);
  TargetInfo Target = Oracle.describe(F, FAM.getResult<TargetIRAnalysis>(F));
  OptimizationRemarkEmitter &Emitter =
      FAM.getResult<OptimizationRemarkEmitterAnalysis>(F);

  // A rewrite can turn the arms of an outer switch into plain code. Going on
  // until nothing changes leaves nothing for a second run.
  bool HasChanged = false;
  for (bool Again = true; std::exchange(Again, false);)
    for (Site &S : Sites)
      if (S.Switch && visit(S, Target, Emitter))
        HasChanged = Again = true;
  for (const Site &S : Sites)
    if (S.Switch)
      S.Explain();

  if (HasChanged)
    FAM.invalidate(F, PreservedAnalyses::none());
  return HasChanged;
}

PreservedAnalyses PerfectSwitchPass::run(Module &M,
                                         ModuleAnalysisManager &MAM) {
  bool HasChanged = lowerAnnotations(M);
  HasChanged |= rewriteStringChains(M, MAM, Opts);
  ModuleRewriter Rewriter(M, MAM, Opts);
  // The body of an available_externally function is never emitted from here.
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      HasChanged |= Rewriter.run(F);
  HasChanged |= dropImportedBodies(M);
  return HasChanged ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

void PerfectSwitchPass::printPipeline(raw_ostream &OS,
                                      function_ref<StringRef(StringRef)>) {
  OS << name();
  printPassParameters(OS, Opts);
}
