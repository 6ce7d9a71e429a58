//===- Search.cpp - A search as a partition of its keys -------------------===//

#include "Explore/Search.h"
#include "Explore/Effort.h"
#include "Explore/Guesses.h"
#include "Explore/Intervals.h"
#include "Explore/Strings.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// Dividing the keys takes about as much as running the code did.
static constexpr uint64_t BaseStepsToDivide = 30'000;

static SmallVector<Instruction *, 0> findScopes(const Machine &M) {
  SmallVector<Instruction *, 0> Scopes;
  const Instruction &Root = *M.From.Root;
  for (const Visit &V : M.Visits)
    for (BasicBlock *BB : V.Blocks)
      if (BB->getParent() == Root.getFunction())
        for (Instruction &I : *BB)
          if (isa<NoAliasScopeDeclInst>(I) &&
              (BB != Root.getParent() || Root.comesBefore(&I)))
            Scopes.push_back(&I);
  return Scopes;
}

static Reading read(Machine &M, Exits &Found, Division &D) {
  D.P.Kind = Partition::Source::Search;
  measureSearch(M, Found, D);
  Reading R;
  unsigned NumSkipped = Found.countSkipped(D.RestOutcome);
  // Where misses skip little, each later test would get the same lookup again.
  unsigned MostSkipped = 0;
  for (const Label &L : D.P.Labels)
    MostSkipped = std::max(MostSkipped, Found.countSkipped(L.Edge));
  if (2 * NumSkipped < MostSkipped)
    NumSkipped = MostSkipped;
  for (auto [Id, V] : enumerate(M.Visits)) {
    if (!Found.isInSearch(Id))
      continue;
    append_range(R.Blocks, V.Blocks);
    for (BasicBlock *BB : V.Blocks)
      for (Instruction &I : *BB) {
        if (&I == V.Resume)
          break;
        if (Id < NumSkipped && BB->getParent() == D.P.Root->getFunction() &&
            (BB != D.P.Root->getParent() || !I.comesBefore(D.P.Root)) &&
            isa<CmpInst, CallBase, BranchInst, SwitchInst>(I))
          R.Skipped.push_back(&I);
      }
  }
  R.Scopes = findScopes(M);
  R.IsWhole = D.P.RemainingEffort.empty();
  D.connect([&](Diagram Outcome) { return Found.makeEdge(Outcome, *D.Draft); });
  if (!R.IsWhole || D.P.keepsOldCode())
    D.P.RemainingBytes = D.P.OldBytes;
  R.P = std::move(D.P);
  return R;
}

/// A further key that is seldom tested makes long intervals of the others.
static bool suitsSeveralKeys(const Partition &P) {
  return 2 * size_t(count_if(
                 P.Labels,
                 [](const Label &L) { return L.High - L.Low < 16; })) >=
         P.Labels.size();
}

static void explore(Machine &M, Finding &Result) {
  Workspace &W = M.W;
  M.run();
  bool WasCut = M.isOverBudget();
  for (const Visit &V : M.Visits)
    append_range(Result.Explored, V.Blocks);
  for (GlobalVariable *Object : W.Reader.Objects)
    if (!Result.Table ||
        W.Pool.DL.getTypeAllocSize(Object->getValueType()) >
            W.Pool.DL.getTypeAllocSize(Result.Table->getValueType()))
      Result.Table = Object;
  if (WasCut) {
    Result.Why = &refusal::TooMuchToExplore;
    return;
  }

  bool IsSized = W.Key.Guess.String && !W.Key.Guess.Integers.empty();
  // Without a call, a string with a length is mostly a wrong guess.
  unsigned Factor = !W.Key.Guess.HasCalls ? 1 : IsSized ? 8 : 3;
  W.allow(Factor * (BaseStepsToDivide + W.Sets.getSteps()));
  Reads Safety(M);
  auto CanEvaluate = [&](TermId T) { return Safety.canEvaluate(T, AllKeys); };
  if (!all_of(W.Key.Assumptions, CanEvaluate) ||
      !all_of(W.Key.Guess.Integers, CanEvaluate))
    return;
  Exits Found(M);
  size_t MaxSets = 256 + 4 * M.countTests();
  std::vector<std::unique_ptr<Division>> Ways;
  if (W.Key.Guess.String) {
    StringDivisions Strings = divideStrings(M, Found, Safety, MaxSets);
    Ways = std::move(Strings.Ways);
    // A few tests of the classes of bytes spell many words, which nobody
    // listed.
    if (Strings.NumWords > Result.NumKeys && Strings.NumWords <= M.countTests())
      std::tie(Result.Why, Result.NumKeys) =
          std::pair(Strings.Why, Strings.NumWords);
  } else if (std::unique_ptr<Division> D = divideIntegers(M, Found, MaxSets)) {
    if (W.Key.Guess.Integers.size() == 1 || suitsSeveralKeys(D->P))
      Ways.push_back(std::move(D));
  }
  for (std::unique_ptr<Division> &D : Ways)
    if (D->P.Labels.size() > 1 && !W.Sets.hasFailed())
      Result.Readings.push_back(read(M, Found, *D));
}

Finding perfectswitch::findSearch(ModuleFacts &Facts, Start From,
                                  const Bindings &Bound, unsigned MinTests) {
  Terms Pool(From.Root->getContext(), From.Root->getDataLayout());
  SmallVector<KeyGuess, 4> Guesses;
  {
    Workspace W(Facts, Pool, {});
    Machine Scout(W, From, Bound);
    Scout.run();
    Guesses = guessKeys(Scout, MinTests);
  }
  Finding Result;
  for (KeyGuess &Guess : Guesses) {
    if (Guess.String && !Guess.HasCalls && !Result.Readings.empty() &&
        !Result.Readings.front().P.String)
      break;
    Workspace W(Facts, Pool, std::move(Guess));
    Machine M(W, From, Bound);
    explore(M, Result);
    if (any_of(Result.Readings, [](const Reading &R) { return R.IsWhole; }))
      break;
  }
  return Result;
}
