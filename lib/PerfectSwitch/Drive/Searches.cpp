//===- Searches.cpp - Rewrites a module's searches ------------------------===//

#include "Drive/Searches.h"
#include "Directive.h"
#include "Drive/Obstacles.h"
#include "Drive/RefusalLog.h"
#include "Explore/Search.h"
#include "Explore/Tables.h"
#include "Plan/Feedback.h"
#include "Plan/Legality.h"
#include "Recognize/Edges.h"
#include "Rewrite/Indexer.h"
#include "Rewrite/Outliner.h"
#include "Rewrite/Rewriter.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"
#include "llvm/Support/TimeProfiler.h"

using namespace llvm;
using namespace perfectswitch;

/// Fewer tests of one key are not explored, unless under `force`.
static constexpr unsigned MinTests = 5;
static constexpr unsigned MinForcedTests = 3;
/// How often a block is explored, from one root after another.
static constexpr unsigned MaxAttempts = 4;
static constexpr uint64_t CostlySteps = 100'000;
/// With more calls that hand a function one table, the function gets the
/// lookup.
static constexpr size_t MaxCallsOfTable = 2;

/// From this many copies of a loop on, a call costs less than their bytes.
static constexpr size_t MinCopies = 6;

namespace {
/// A seed that can outlive its instructions.
struct HeldSeed {
  WeakVH Test;
  Seed Original;

  std::optional<Seed> get() const {
    if (!Test || isDone(*cast<Instruction>(Test)))
      return std::nullopt;
    return Original;
  }
};

/// The best reading of a search.
struct Choice {
  std::unique_ptr<Verdict> Best;
  SmallVector<BasicBlock *, 0> Blocks;
  SmallVector<Instruction *, 0> Skipped, Scopes;
  /// Whether there was a reading, even if it was refused.
  bool WasRead = false;
};

class SearchRewriter {
public:
  SearchRewriter(Module &M, Judge &J)
      : J(J), Facts(M, J.FAM), Tables(M, Facts) {}

  /// Finds the seeds of \p F, and keeps them for visitSeeds().
  void addFunction(Function &F);
  /// Makes one function of the many inlined copies of a large search.
  void shareCopies(Module &M);
  void visitSeeds();
  /// Loops over whatever table they are given wait for the calls of their
  /// functions, which may make them needless.
  void visitIndirectLoops();

  RefusalLog Refusals;
  bool HasChanged = false;

private:
  unsigned getMinTests(const Instruction &I) const {
    return J.Opts.Force || getDirective(I) == Directive::Force ? MinForcedTests
                                                               : MinTests;
  }
  std::unique_ptr<Verdict> decide(Reading &R);
  void choose(const Seed &S, Finding &Found, Choice &C);
  Choice examine(const Seed &S, Start From, const Bindings &Bound);
  void carryOut(ArrayRef<const Choice *> Choices);
  void visit(const Seed &S, ArrayRef<Bindings> Versions);
  void explain(const Seed &S, const Bindings &Bound, const Finding &Found,
               const Choice &C);

  Judge &J;
  ModuleFacts Facts;
  TableFinder Tables;
  std::vector<HeldSeed> Seeds, IndirectLoops;
  bool HasRunOut = false;
  /// For blocks, and for the tests that a price has settled.
  ValueMap<const Value *, unsigned> Attempts;
};
} // namespace

/// Whether \p R finds no more than a switch does by itself.
static bool isOneSwitch(const Reading &R) {
  if (R.P.String || R.P.Loop)
    return false;
  size_t NumKeys = 0, NumLong = 0;
  for (const Label &L : R.P.Labels)
    (L.High - L.Low < 64 ? NumKeys += L.High - L.Low : NumLong) += 1;
  SwitchInst *Largest = nullptr;
  for (BasicBlock *BB : R.Blocks)
    if (auto *SI = dyn_cast<SwitchInst>(BB->getTerminator());
        SI && SI->getCondition()->getType()->getIntegerBitWidth() <= 64 &&
        (!Largest || SI->getNumCases() > Largest->getNumCases()))
      Largest = SI;
  if (!Largest || NumLong > 2 || R.P.Toward ||
      Largest->getFunction() != R.P.Root->getFunction())
    return false;
  // An outer switch on the same value folds in the inner.
  auto *First = dyn_cast<SwitchInst>(R.P.Root);
  if (First && First->getCondition() == Largest->getCondition() &&
      describeSwitch(*First).Labels.size() >= NumKeys)
    return true;
  return describeSwitch(*Largest).Labels.size() >= NumKeys;
}

std::unique_ptr<Verdict> SearchRewriter::decide(Reading &R) {
  Instruction &Root = *R.P.Root;
  Function &F = *Root.getFunction();
  const TargetInfo &Target = J.getTarget(F);
  Setting Where = J.getSetting(*Root.getParent());
  const Refusal *Why =
      checkLegality(R.P.Toward ? *R.P.Toward->getTerminator() : Root, Target);
  // Marks follow the branches when a function is inlined.
  for (BasicBlock *BB : R.Blocks) {
    Directive Mark = getDirective(*BB->getTerminator());
    Where.IsForced |= Mark == Directive::Force;
    Why = !Why && Mark == Directive::Forbid ? &refusal::Forbidden : Why;
  }
  if (!Why && R.P.String)
    Why = checkString(R.P, Target);
  if (!Why && R.P.Labels.size() > MaxCases)
    Why = &refusal::TooManyCases;
  if (R.P.Fields.size() == 1 && !R.P.Loop)
    R.P.Load.FeedsItself =
        feedsItself(*Root.getParent(), R.P.Fields.front().Source,
                    J.FAM.getResult<LoopAnalysis>(F));
  if (!Why)
    return J.decide(std::move(R.P), Where);
  auto V = std::make_unique<Verdict>(std::move(R.P));
  V->Summary = {V->Source.getNoun(), V->Source.Labels.size(), 0, {}, {}, Why};
  return V;
}

/// Keeps in \p C the accepted reading that gains most, or else the first.
void SearchRewriter::choose(const Seed &S, Finding &Found, Choice &C) {
  for (Reading &R : std::exchange(Found.Readings, {})) {
    bool IsSwitch = !S.HasTable && isOneSwitch(R);
    if (R.IsWhole || IsSwitch)
      for (Instruction *I : R.Skipped)
        if (!IsSwitch || !isa<SwitchInst>(I))
          Attempts[I] = MaxAttempts;
    if (IsSwitch)
      continue;
    std::unique_ptr<Verdict> V = decide(R);
    V->Summary.Place = getUsersPlace(*V->Source.Root, R.Blocks);
    if (!C.Best ||
        (V->isAccepted() && (!C.Best->isAccepted() || V->Gain > C.Best->Gain)))
      C = {std::move(V), std::move(R.Blocks), std::move(R.Skipped),
           std::move(R.Scopes)};
  }
}

Choice SearchRewriter::examine(const Seed &S, Start From,
                               const Bindings &Bound) {
  Choice C;
  Finding Found;
  uint64_t StepsBefore = Facts.StepsLeft;
  if (Facts.StepsLeft) {
    Found = findSearch(Facts, From, Bound, getMinTests(*S.Test));
    bool IsWhole =
        any_of(Found.Readings, [](const Reading &R) { return R.IsWhole; });
    choose(S, Found, C);
    if (From.Toward && !(IsWhole && C.Best && C.Best->isAccepted())) {
      findScan(Facts, From, Bound, Found);
      choose(S, Found, C);
    }
  }
  for (BasicBlock *BB : SmallSetVector<BasicBlock *, 16>(Found.Explored.begin(),
                                                         Found.Explored.end()))
    ++Attempts[BB];

  GlobalVariable *Table = Found.Table ? Found.Table : S.Table;
  if (C.Best && Table && (S.Table || From.Toward))
    C.Best->Summary.Table = getSourceName(*Table);
  if (C.Best && C.Best->isAccepted())
    return C;
  uint64_t Wasted = StepsBefore - Facts.StepsLeft;
  Facts.Wasted += Wasted;
  if (Wasted > CostlySteps && !J.Opts.Force)
    for (BasicBlock *BB : Found.Explored)
      Facts.IsCostly[BB] = true;
  explain(S, Bound, Found, C);
  return {nullptr, {}, {}, {}, /*WasRead=*/C.Best != nullptr};
}

/// Gives the likeliest reason why \p C is no rewrite, if the search matters.
void SearchRewriter::explain(const Seed &S, const Bindings &Bound,
                             const Finding &Found, const Choice &C) {
  if (C.Best) {
    // A lookup that leaves much to the old code loses for that reason.
    bool IsPartial = !C.Best->Source.RemainingEffort.empty() &&
                     C.Best->Summary.Why->Kind == Refusal::Cost;
    std::optional<Report> Obstacle =
        IsPartial ? explainSeed(S, Bound, Facts, nullptr) : std::nullopt;
    return Refusals.add(*S.Test, Obstacle.value_or(C.Best->Summary), C.Blocks);
  }
  const Refusal *Why =
      !Facts.StepsLeft ? &refusal::TooMuchToExplore : Found.Why;
  if (std::optional<Report> Obstacle =
          explainSeed(S, Bound, Facts, Why ? Why : &refusal::NotUnderstood))
    Refusals.add(*S.Test, *Obstacle, S.Test->getParent());
  else if (!Facts.StepsLeft && !std::exchange(HasRunOut, true))
    Refusals.add(
        *S.Test,
        {"search", getMinTests(*S.Test), 0, {}, getUsersPlace(*S.Test), Why},
        {});
  else if (Why == &refusal::MayBeUnreadable && Found.NumKeys >= MinNotableKeys)
    Refusals.add(*S.Test,
                 {"string chain",
                  Found.NumKeys,
                  0,
                  {},
                  getUsersPlace(*S.Test, Found.Explored),
                  Why},
                 Found.Explored);
}

/// \p Choices are one search, or scans of one loop.
void SearchRewriter::carryOut(ArrayRef<const Choice *> Choices) {
  const Partition &First = Choices.front()->Best->Source;
  Function &F = *First.Root->getFunction();
  SmallVector<const Plan *> Plans;
  for (const Choice *C : Choices) {
    Refusals.retract(C->Blocks);
    J.announce(*C->Best, J.FAM.getResult<OptimizationRemarkEmitterAnalysis>(F));
    Plans.push_back(&*C->Best->Chosen);
  }
  if (First.Loop) {
    indexLoop(Plans, J.getTarget(F), J.Pool);
  } else {
    for (Instruction *Declaration : Choices.front()->Scopes)
      Declaration->clone()->insertBefore(First.Root->getIterator());
    rewrite(*Plans.front(), J.getTarget(F), J.Pool);
  }
  Facts.invalidate(F);
  HasChanged = true;
}

void SearchRewriter::visit(const Seed &S, ArrayRef<Bindings> Versions) {
  WeakVH Test = S.Test;
  std::vector<Choice> Scans;
  // Tests that stay reachable must not get a lookup each, in this run or the
  // next.
  SmallVector<WeakVH> Skipped;
  for (const Bindings &Bound : Versions) {
    std::optional<Start> From = Test ? getStart(S, J.FAM) : std::nullopt;
    uint64_t StepsBefore = Facts.StepsLeft;
    Choice C = From ? examine(S, *From, Bound) : Choice();
    if (!C.Best) {
      // The loop is to blame, and would be for the next table too.
      if (!C.WasRead && StepsBefore - Facts.StepsLeft > CostlySteps)
        break;
      continue;
    }
    append_range(Skipped, C.Skipped);
    bool CoversAllTables = C.Best->Source.Assumptions.empty();
    if (C.Best->Source.Loop)
      Scans.push_back(std::move(C));
    else
      carryOut(&C);
    if (CoversAllTables)
      break;
  }
  if (!Scans.empty() && Test)
    carryOut(SmallVector<const Choice *>(make_pointer_range(Scans)));
  for (Value *I : Skipped)
    if (I)
      setDirective(*cast<Instruction>(I), Directive::Done);
}

static bool isLeftToCallee(const Seed &S) {
  auto *Call = dyn_cast<CallBase>(S.Test);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return S.Table && Callee && !Callee->isDeclarationForLinker() &&
         hasNItemsOrMore(S.Table->user_begin(), S.Table->user_end(),
                         MaxCallsOfTable + 1, [&](const User *U) {
                           return isa<CallBase>(U) &&
                                  cast<CallBase>(U)->getCalledFunction() ==
                                      Callee;
                         });
}

void SearchRewriter::addFunction(Function &F) {
  std::vector<Seed> Found = findSeeds(F, Facts, getMinTests(F.front().back()));
  for (const Seed &S : Found)
    Seeds.push_back({S.Test, S});
  if (!Found.empty() &&
      OptimizationRemarkEmitter::allowExtraAnalysis(F, PassName))
    for (auto &[Call, Why] : explainCalls(F, J.FAM))
      Refusals.addAside(*Call, std::move(Why));
}

/// Equal for copies of a loop, and seldom otherwise.
static uint64_t hashLoop(const Loop &L) {
  uint64_t Hash = 0;
  for (const BasicBlock *BB : L.blocks())
    for (const Instruction &I : *BB)
      Hash = (31 * Hash + I.getOpcode()) % UINT32_MAX;
  return Hash;
}

/// The loop of \p S, if it can be moved to another function.
static Loop *getMovableLoop(const Seed &S, FunctionAnalysisManager &FAM) {
  Function &F = *S.Test->getFunction();
  Loop *L = FAM.getResult<LoopAnalysis>(F).getLoopFor(S.Test->getParent());
  return getStart(S, FAM) && Outliner::canOutline(*L) ? L : nullptr;
}

void SearchRewriter::shareCopies(Module &M) {
  MapVector<GlobalVariable *, SmallVector<HeldSeed, 0>> Copies;
  for (const HeldSeed &Held : Seeds)
    if (const Seed &S = Held.Original;
        S.IsLoop && S.Table && getMovableLoop(S, J.FAM))
      Copies[S.Table].push_back(Held);
  Outliner Shared(J.Pool);
  for (auto &[Table, Loops] : Copies) {
    // One table may be searched in several ways, each of them once.
    if (Loops.size() < MinCopies || !Facts.Memory.isConstant(*Table))
      continue;
    MapVector<uint64_t, SmallVector<HeldSeed, 0>> Alike;
    for (const HeldSeed &Held : Loops)
      if (Loop *L =
              Held.Test && !Shared.hasMade(
                               *cast<Instruction>(Held.Test)->getFunction())
                  ? getMovableLoop(Held.Original, J.FAM)
                  : nullptr)
        Alike[hashLoop(*L)].push_back(Held);
    for (ArrayRef<HeldSeed> Group : make_second_range(Alike)) {
      if (Group.size() < MinCopies || !Group.front().Test)
        continue;
      const Seed &First = Group.front().Original;
      if (std::optional<Start> From = getStart(First, J.FAM);
          !From || !examine(First, *From, {}).Best)
        continue;
      for (const HeldSeed &Held : Group) {
        Function *F =
            Held.Test ? cast<Instruction>(Held.Test)->getFunction() : nullptr;
        Loop *L = F && Facts.StepsLeft && !Shared.hasMade(*F)
                      ? getMovableLoop(Held.Original, J.FAM)
                      : nullptr;
        if (!L || checkLegality(*Held.Original.Test, J.getTarget(*F)))
          continue;
        Shared.outline(*L, *Table, J.FAM);
        Facts.invalidate(*F);
        HasChanged = true;
      }
    }
  }
  erase_if(Seeds, [&](const HeldSeed &Held) {
    return !Held.Test ||
           Shared.hasMade(*cast<Instruction>(Held.Test)->getFunction());
  });
  for (Function &F : M)
    if (Shared.hasMade(F))
      addFunction(F);
}

void SearchRewriter::visitSeeds() {
  for (const HeldSeed &Held : Seeds) {
    std::optional<Seed> S = Held.get();
    if (!S)
      continue;
    if (S->IsIndirect)
      IndirectLoops.push_back(Held);
    if (S->Promise < Facts.getLeastPromise() && !J.Opts.Force &&
        getDirective(*S->Test) != Directive::Force)
      continue;
    if (!S->IsLoop && !S->Table && !isa<CallBase>(S->Test) &&
        Facts.IsCostly.count(S->Test->getParent()))
      continue;
    if (S->IsLoop
            ? S->HasTable
            : Attempts.lookup(S->Test) < MaxAttempts && !isLeftToCallee(*S) &&
                  (S->Table ||
                   Attempts.lookup(S->Test->getParent()) < MaxAttempts))
      visit(*S, Bindings());
  }
}

void SearchRewriter::visitIndirectLoops() {
  for (const HeldSeed &Held : IndirectLoops)
    if (std::optional<Seed> S = Held.get(); S && getStart(*S, J.FAM))
      visit(*S, Tables.findBindings(*S));
}

bool perfectswitch::rewriteSearches(Module &M, Judge &J) {
  TimeTraceScope Scope("PerfectSwitchSearches");
  SearchRewriter Rewriter(M, J);
  // The body of an available_externally function is never emitted from here.
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      Rewriter.addFunction(F);
  Rewriter.shareCopies(M);
  Rewriter.visitSeeds();
  Rewriter.visitIndirectLoops();
  Rewriter.Refusals.emit(J.FAM);
  return Rewriter.HasChanged;
}
