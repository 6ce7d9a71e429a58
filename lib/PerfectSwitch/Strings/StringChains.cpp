//===- StringChains.cpp - Hashing chains of string compares ---------------===//

#include "Strings/StringChains.h"
#include "Directive.h"
#include "Plan/Goal.h"
#include "Rewrite/TablePool.h"
#include "Strings/ChainRewriter.h"
#include "Strings/Explorer.h"
#include "Strings/Refusals.h"
#include "Strings/Region.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// The steps that exploring one function may take. A chain is run once for each
/// length, and a loop once for each row of its table.
constexpr uint64_t StepsPerInstruction = 512;
constexpr uint64_t StepsForLoops = 1 << 22;
/// After each rewrite the function's control flow is analyzed again.
constexpr uint64_t StepsPerBlock = 2;

constexpr StringLiteral Noun = "string chain";

namespace {

class ModuleRewriter {
public:
  ModuleRewriter(Module &M, ModuleAnalysisManager &MAM, const Options &Opts)
      : PSI(MAM.getResult<ProfileSummaryAnalysis>(M)),
        FAM(MAM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager()),
        Opts(Opts), Index(M), Pool(M) {}

  bool run(Function &F);

private:
  bool visit(const Chain &C, Goal G);
  void explainOtherSites(Function &F, ArrayRef<CallBase *> Sites);

  ProfileSummaryInfo &PSI;
  FunctionAnalysisManager &FAM;
  const Options &Opts;
  ComparisonIndex Index;
  TargetOracle Oracle;
  TablePool Pool;
  /// The terminators of the chains that have been decided on.
  SmallPtrSet<const Instruction *, 32> Settled;
  /// The chains that may not be read from their root, each with its last test.
  std::vector<std::pair<const Instruction *, Remarks>> Unreadable;
};

} // namespace

/// The root is often inside an inlined operator==. The user's own code is at
/// the first branch that was inlined least.
static const Instruction &getPlaceToReport(const Chain &C) {
  auto GetDepth = [](const Instruction *I) {
    const DILocation *Place = I->getDebugLoc();
    unsigned Depth = Place && Place->getLine() ? 0 : UINT16_MAX;
    for (; Place; Place = Place->getInlinedAt())
      ++Depth;
    return Depth;
  };
  const Instruction *Best = C.Root;
  for (const Instruction *I : C.Covered)
    if (GetDepth(I) < GetDepth(Best))
      Best = I;
  return *Best;
}

bool ModuleRewriter::visit(const Chain &C, Goal G) {
  Function &F = *C.Root->getFunction();
  const TargetLibraryInfo &Library = FAM.getResult<TargetLibraryAnalysis>(F);
  TargetInfo Target = Oracle.describe(F, FAM.getResult<TargetIRAnalysis>(F));
  ChainDecision D = decide(C, Target, Library, Opts, G);

  Remarks Report(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F),
                 getPlaceToReport(C), Noun, C.Words.size());
  // From a root further down, the tests may read all that a lookup would.
  if (D.Why == &refusal::MayBeUnreadable) {
    Unreadable.emplace_back(C.Covered.back(), Report);
    return false;
  }
  Settled.insert(C.Covered.begin(), C.Covered.end());
  if (D.Plan)
    Report.considered(D.Plan->Summary, *D.Baseline);
  if (D.Why && D.Plan)
    Report.declined(*D.Why, D.Plan->Summary, *D.Baseline);
  else if (D.Why)
    Report.refused(*D.Why);
  if (D.Why)
    return false;
  Report.rewritten(D.Plan->Summary, *D.Baseline);
  rewriteChain(C, *D.Plan, Pool, Library);
  return true;
}

/// Reports the runs of comparisons that are never part of a chain.
void ModuleRewriter::explainOtherSites(Function &F,
                                       ArrayRef<CallBase *> Sites) {
  MapVector<const Refusal *, SmallVector<CallBase *>> Groups;
  for (CallBase *Site : Sites) {
    Routine Named = getRoutineByName(*Site);
    if (Named == Routine::LocaleCompare)
      Groups[&refusal::LocaleCompare].push_back(Site);
    else if (Named == Routine::PrefixCompare)
      Groups[&refusal::PrefixCompare].push_back(Site);
    else if (Named != getRoutine(*Site, FAM))
      Groups[&refusal::NoBuiltin].push_back(Site);
    else if (Named == Routine::Memcmp &&
             any_of(Site->args(),
                    [](Value *V) { return isa<GlobalVariable>(V); }) &&
             !Settled.contains(Site->getParent()->getTerminator()) &&
             Unreadable.empty())
      Groups[&refusal::NotWholeString].push_back(Site);
  }
  for (auto &[Why, Group] : Groups)
    if (Group.size() > 1)
      Remarks(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F),
              *Group.front(), Noun, Group.size())
          .pointAtCaller()
          .refused(*Why);
}

/// Deletes the old tests; the first of each chain is in its root's block.
static void removeDeadTests(Function &F, ArrayRef<BasicBlock *> Heads,
                            const TargetLibraryInfo &Library) {
  EliminateUnreachableBlocks(F);
  for (BasicBlock *Head : Heads)
    for (Instruction &I : make_early_inc_range(reverse(*Head)))
      if (isInstructionTriviallyDead(&I, &Library)) {
        salvageDebugInfo(I);
        I.eraseFromParent();
      }
}

static bool switchesOnSlot(const BasicBlock *Block) {
  return Block && getDirective(*Block->getTerminator()) == Directive::Slot;
}

/// Joins the blocks that were split, and makes a select of a membership. The
/// slots' switches are spared: SimplifyCFG is quadratic in their cases.
static void tidy(Function &F, const TargetTransformInfo &TTI) {
  // Loops keep their form, as a link step may yet optimize them.
  SmallVector<std::pair<const BasicBlock *, const BasicBlock *>> BackEdges;
  FindFunctionBackedges(F, BackEdges);
  SmallVector<WeakVH> Headers;
  for (const BasicBlock *Header : make_second_range(BackEdges))
    Headers.emplace_back(const_cast<BasicBlock *>(Header));

  for (bool Again = true; std::exchange(Again, false);) {
    for (Value *Handle : SmallVector<WeakVH>(make_pointer_range(F))) {
      auto *Block = cast_or_null<BasicBlock>(Handle);
      if (Block && !switchesOnSlot(Block) &&
          !switchesOnSlot(Block->getUniquePredecessor()))
        Again |= simplifyCFG(Block, TTI, /*DTU=*/nullptr, {}, Headers);
    }
    Again |= EliminateUnreachableBlocks(F);
  }
}

bool ModuleRewriter::run(Function &F) {
  SmallVector<CallBase *> Sites = Index.findSites(F);
  if (Sites.empty())
    return false;
  TimeTraceScope Scope("PerfectSwitchStrings", F.getName());
  std::optional<Region> Flow(std::in_place, F, Sites, Index);
  SmallVector<std::pair<Instruction *, Goal>> Roots;
  for (Instruction *Root : Flow->findRoots())
    Roots.emplace_back(Root, getGoal(*Root->getParent(), PSI, FAM));

  Settled.clear();
  Unreadable.clear();
  uint64_t StepsLeft =
      StepsForLoops + StepsPerInstruction * F.getInstructionCount();
  SmallVector<BasicBlock *> Heads;
  for (auto [Root, G] : Roots) {
    BasicBlock *Head = Root->getParent();
    if (!Flow->isReachable(Head) || Settled.contains(Head->getTerminator()))
      continue;
    if (!StepsLeft) {
      Remarks(FAM.getResult<OptimizationRemarkEmitterAnalysis>(F), *Root, Noun,
              Sites.size())
          .pointAtCaller()
          .refused(refusal::TooMuchToExplore);
      break;
    }
    TermPool Terms;
    std::optional<Chain> C =
        findChain(*Root, {*Flow, Index, FAM, Terms, StepsLeft});
    if (!C || C->Words.size() < 2 || C->Covered.empty() || !visit(*C, G))
      continue;
    Heads.push_back(Head);
    Flow.emplace(F, Sites, Index);
    StepsLeft -= std::min(StepsLeft, StepsPerBlock * F.size());
  }
  for (auto &[Last, Report] : Unreadable)
    if (Settled.insert(Last).second)
      Report.refused(refusal::MayBeUnreadable);
  explainOtherSites(F, Sites);
  if (Heads.empty())
    return false;

  removeDeadTests(F, Heads, FAM.getResult<TargetLibraryAnalysis>(F));
  tidy(F, FAM.getResult<TargetIRAnalysis>(F));
  FAM.invalidate(F, PreservedAnalyses::none());
  return true;
}

bool perfectswitch::rewriteStringChains(Module &M, ModuleAnalysisManager &MAM,
                                        const Options &Opts) {
  ModuleRewriter Rewriter(M, MAM, Opts);
  bool HasChanged = false;
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      HasChanged |= Rewriter.run(F);
  return HasChanged;
}
