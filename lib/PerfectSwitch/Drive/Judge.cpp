//===- Judge.cpp - One planner for every source ---------------------------===//

#include "Drive/Judge.h"
#include "LibraryCalls.h"
#include "Plan/Goal.h"
#include "Recognize/Lengths.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// A helper this small is imported, and inlined into the loop that calls it.
static constexpr unsigned MaxHelperInstructions = 24;
static constexpr double MostlyMisses = 0.75;

Judge::Judge(Module &M, ModuleAnalysisManager &MAM, const Options &Opts)
    : FAM(MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager()),
      Opts(Opts), Pool(M), PSI(MAM.getResult<ProfileSummaryAnalysis>(M)) {}

/// A file that has a string routine of its own may be linked with no library.
static bool definesStringRoutine(const Module &M) {
  return any_of(std::array{"strcmp", "strncmp", "strlen", "memcmp"},
                [&](StringRef Name) {
                  const Function *F = M.getFunction(Name);
                  return F && !F->isDeclarationForLinker();
                });
}

const TargetInfo &Judge::getTarget(Function &F) {
  std::unique_ptr<TargetInfo> &Known = Targets[&F];
  const auto &TTI = FAM.getResult<TargetIRAnalysis>(F);
  const auto &Library = FAM.getResult<TargetLibraryAnalysis>(F);
  if (!Known) {
    Known = std::make_unique<TargetInfo>(Oracle.describe(F, TTI));
    Known->Library = &Library;
    Known->CanCallMemchr = !definesStringRoutine(*F.getParent()) &&
                           canCall(LibFunc_memchr, "memchr", F, Library, Opts);
    Known->CanCallMemcmp = canCall(LibFunc_memcmp, "memcmp", F, Library, Opts);
  }
  return *Known;
}

static bool isSmallHelper(const Function &F) {
  return !F.hasFnAttribute(Attribute::NoInline) &&
         F.getInstructionCount() <= MaxHelperInstructions &&
         none_of(instructions(F),
                 [](const Instruction &I) { return I.mayReadOrWriteMemory(); });
}

Setting Judge::getSetting(BasicBlock &BB) {
  Function &F = *BB.getParent();
  const Loop *L =
      Opts.PreLink ? FAM.getResult<LoopAnalysis>(F).getLoopFor(&BB) : nullptr;
  return {getGoal(BB, PSI, FAM),
          L ? L->isInnermost() : Opts.PreLink && isSmallHelper(F)};
}

/// Whether nearly all strings may miss on their length: the words leave most of
/// the lengths up to the longest unused, or the profile shows few hits.
static bool mayMissOnLength(const Partition &P) {
  if (!P.String || !P.String->IsLengthTestedFirst || P.String->MatchesPrefixes)
    return false;
  if (P.Load.ProfileCount > 0)
    return P.Load.MissRate > MostlyMisses;
  return P.String->Reach > 16 &&
         2 * size_t(popcount(P.String->ReadableLengths)) <= P.String->Reach;
}

std::unique_ptr<Verdict> Judge::decide(Partition P, Setting Where) {
  auto V = std::make_unique<Verdict>(std::move(P));
  Partition &Source = V->Source;
  Source.Load.HasStrangers = mayMissOnLength(Source);
  V->Summary = {Source.getNoun(),
                Source.Loop ? Source.Loop->NumTurns : Source.Labels.size()};
  const TargetInfo &Target = getTarget(*Source.Root->getFunction());
  V->Merged = buildMergedModel(Source, Target);
  if (Where.G == Goal::Speed)
    addLengthColumns(V->Merged, FAM);
  V->Plain = buildPlainModel(Source);

  PlanContext Context{Target, Opts, Where.G, Where.MayBeVectorized, Searches};
  Context.Opts.Force |= Where.IsForced;
  Decision D = perfectswitch::decide(V->Merged, V->Plain, Context);
  V->Chosen = std::move(D.Best);
  V->Summary.NumClusters = D.NumClusters;
  V->Summary.Why = D.Why;
  if (V->Chosen) {
    V->Summary.Best = V->Chosen->Summary;
    V->Gain =
        D.Baseline.score(Where.G) / V->Chosen->Summary.Cost.score(Where.G);
  }
  V->Summary.Baseline = D.Baseline;
  V->Summary.Candidates = std::move(D.Candidates);
  return V;
}

void Judge::announce(const Verdict &V, OptimizationRemarkEmitter &Emitter) {
  V.Summary.emit(Emitter, *V.Source.Root->getParent());
  if (Opts.Print) {
    V.Source.print(errs());
    V.Chosen->print(errs());
  }
}
