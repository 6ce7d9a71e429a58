//===- Scan.cpp - An index for a loop that must stay ----------------------===//
//
// Where a turn has side effects, or tests that only run time decides, a key has
// no one outcome. But most turns can be proved to do nothing for it except move
// on. So its outcome is the list of the others, and the loop's own tests still
// confirm each of those.
//
//===----------------------------------------------------------------------===//

#include "Explore/Buckets.h"
#include "Explore/Effort.h"
#include "Explore/Guesses.h"
#include "Explore/Intervals.h"
#include "Explore/Search.h"
#include "Explore/Strings.h"
#include "Explore/Turns.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

/// With fewer, the turns that must run anyway are most of them.
static constexpr size_t MinTurns = 8;
static constexpr unsigned MinTests = 4;
/// The turns that all keys need are copied into every list.
static constexpr size_t MaxCopiesPerTurn = 32;
static constexpr size_t BaseCopies = 1 << 17;
static constexpr uint64_t StepsPerWord = 2'000;
static constexpr uint64_t StepsPerMask = 8'000;
/// To fetch the next turn, and set the counters.
static constexpr double JumpInstructions = 10;
static constexpr size_t JumpBytes = 90;

namespace {
/// An outcome is a list of turns. The first turn always runs, and is in none.
class TurnLists : public Outcomes {
public:
  explicit TurnLists(Diagrams &Sets) : Sets(Sets) {}

  void addTurn(uint32_t Turn, KeySet Keys) {
    Map = Sets.choose(Keys,
                      Sets.apply(Map, Keys,
                                 [&](ArrayRef<Diagram> List) {
                                   return Lists.append(List[0], Turn);
                                 }),
                      Map);
  }

  Diagram getList(ArrayRef<uint32_t> Turns) {
    Diagram List = Sequences::Empty;
    for (uint32_t Turn : Turns)
      List = Turn ? Lists.append(List, Turn) : List;
    return List;
  }

  Diagram getCommon(KeySet Keys) override {
    SmallVector<uint32_t> Turns;
    for (Diagram List : Sets.getLeaves(Map, Keys)) {
      if (Sets.hasFailed())
        break;
      append_range(Turns, Lists.getItems(List));
      Sets.spend(Turns.size() / 16);
    }
    sort(Turns);
    Turns.erase(unique(Turns), Turns.end());
    return getList(Turns);
  }

  Diagrams &Sets;
  Sequences Lists;
};
} // namespace

/// \p Wholes and all the terms in them.
static SmallSetVector<TermId, 8> getParts(const Terms &Pool,
                                          ArrayRef<TermId> Wholes) {
  SmallSetVector<TermId, 8> Parts(Wholes.begin(), Wholes.end());
  for (size_t Next = 0; Next != Parts.size(); ++Next)
    if (const Term &T = Pool[Parts[Next]]; T.Kind != Term::Lanes)
      Parts.insert(T.Operands.begin(), T.Operands.end());
  return Parts;
}

static std::unique_ptr<Division> divideByBits(Machine &M, TurnLists &Found,
                                              ArrayRef<KeySet> Candidates) {
  Buckets Chosen = divideRows(M.W.Sets, Candidates);
  if (Chosen.Variables.empty())
    return nullptr;
  auto D = std::make_unique<Division>(M);
  setFields(*D, M, Chosen.Variables);
  for (auto [Bucket, Turns] : enumerate(Chosen.Rows))
    D->P.Labels.push_back({Bucket,
                           Bucket,
                           Found.getList(Turns),
                           {static_cast<double>(Turns.size()), 0}});
  D->P.IsDefaultReachable = false;
  D->Rest = AllKeys;
  return D;
}

/// The instructions of the loop that read the first byte of the key. They are
/// judged by their operands alone, so that they count on any path.
static void findReaders(Machine &M, ScanLoop &Loop) {
  SmallPtrSet<BasicBlock *, 16> Blocks(Loop.Blocks.begin(), Loop.Blocks.end());
  auto IsKey = [&](Value *V) {
    auto *I = dyn_cast<Instruction>(V);
    return (!I || !Blocks.contains(I->getParent())) &&
           M.Before.get(V) == M.W.Key.Guess.String;
  };
  for (BasicBlock *BB : Loop.Blocks)
    for (Instruction &I : *BB) {
      auto *Call = dyn_cast<CallInst>(&I);
      const Routine *R = Call ? M.W.getRoutine(*Call) : nullptr;
      if (R && R->Kind == Routine::Compare &&
          (IsKey(Call->getArgOperand(0)) || IsKey(Call->getArgOperand(1))))
        Loop.Readers.emplace_back(
            &I, R->has(Routine::HasSize) ? Call->getArgOperand(2) : nullptr);
      else if (isa<LoadInst>(I) && IsKey(I.getOperand(0)))
        Loop.Readers.emplace_back(&I, nullptr);
    }
}

/// That needs no length, and hardly any table.
static std::unique_ptr<Division> divideByFirstByte(Machine &M, TurnLists &Found,
                                                   ArrayRef<KeySet> Candidates,
                                                   Reads &Safety) {
  Diagrams &Sets = M.W.Sets;
  if (!Safety.canEvaluate(*M.W.Key.Guess.String, AllKeys) ||
      !Safety.isByteRead(0, AllKeys))
    return nullptr;
  std::vector<KeySet> FirstBytes;
  for (KeySet Keys : Candidates)
    FirstBytes.push_back(
        Sets.invert(Sets.forAll(Sets.invert(Keys), getByteVariable(1, 7))));
  return divideByBits(M, Found, FirstBytes);
}

static std::unique_ptr<Division> divideByWords(Machine &M, TurnLists &Found,
                                               Reads &Safety, ScanLoop &Loop) {
  StringDivisions Strings =
      divideStrings(M, Found, Safety, 256 + 4 * M.countTests());
  if (Strings.Ways.empty())
    return nullptr;
  Division &D = *Strings.Ways.front();
  // A reader shows no more than that the first byte is there.
  if (D.P.String->AtPageEnd == StringKey::PageRule::Read && Loop.ReadsAtOnce)
    Loop.Readers.clear();
  D.P.String->ToleratesFalseHits = D.RestOutcome == Sequences::Empty;
  return std::move(Strings.Ways.front());
}

/// A hit is taken to end the loop half-way, and to find its turn half-way down
/// its list.
static void measureScan(Machine &M, Division &D, size_t NumTurns,
                        double MeanListed) {
  Sampler Samples(M, D);
  Effort Whole{{0.5, 1}};
  double Branches = 0;
  for (const Stretch &S : M.Stretches) {
    Effort E = Samples.getEffort(S);
    Whole.Instructions += E.Through.Misses * E.Instructions;
    Whole.Cycles += E.Through.Misses * E.Cycles;
    Branches += E.Through.Misses * (E.NumWays > 1);
  }
  constexpr double BranchCycles = 0.75;
  Whole.Cycles += Branches * BranchCycles;
  double Share = (1 + MeanListed) / static_cast<double>(NumTurns);
  Effort Ending{{1, 0}, 0, 0, 2, {0.5, 0}};
  D.P.OldEffort = {Whole, Ending};
  D.P.RemainingEffort = {
      {{1, 1},
       Share * Whole.Instructions + MeanListed * JumpInstructions,
       Share * Whole.Cycles},
      Ending};
  D.P.OldBytes = countBytes(M.Visits.front().Blocks.getArrayRef(), *D.P.Root);
  D.P.RemainingBytes =
      D.P.OldBytes + JumpBytes + sizeof(uint16_t) * D.P.Turns.size();
}

static Reading read(Machine &M, Division &D, TurnLists &Found,
                    ArrayRef<KeySet> Candidates, ScanLoop Loop) {
  Partition &P = D.P;
  SmallVector<uint32_t> Always;
  for (auto [Turn, Keys] : enumerate(Candidates))
    if (Turn && Keys == AllKeys)
      Always.push_back(Turn);
  std::vector<size_t> Listed;
  D.connect([&](Diagram List) {
    // Position 0 stands for no list.
    P.Turns.resize(std::max<size_t>(P.Turns.size(), 1));
    size_t First = P.Turns.size();
    SmallVector<uint32_t> Own = Found.Lists.getItems(List);
    std::set_union(Own.begin(), Own.end(), Always.begin(), Always.end(),
                   std::back_inserter(P.Turns));
    Listed.push_back(P.Turns.size() - First);
    P.Turns.push_back(EndOfTurns);
    return Edge{
        nullptr,
        nullptr,
        nullptr,
        {},
        {ConstantInt::get(Type::getInt32Ty(P.Root->getContext()), First)}};
  });
  double MeanListed = 0;
  for (const Label &L : P.Labels)
    MeanListed += L.Flow.Hits * static_cast<double>(Listed[L.Edge]);
  if (P.IsDefaultReachable)
    MeanListed = (MeanListed + static_cast<double>(Listed[0])) / 2;
  measureScan(M, D, Candidates.size(), MeanListed);

  Reading R;
  append_range(R.Blocks, M.Visits.front().Blocks);
  for (BasicBlock *BB : Loop.Blocks)
    R.Skipped.push_back(BB->getTerminator());
  P.Kind = Partition::Source::Scan;
  Loop.NumTurns = Candidates.size();
  P.Loop = std::move(Loop);
  R.P = std::move(P);
  return R;
}

/// Says in \p Loop when the key, which takes \p Needed, may be computed again.
/// Returns false if it never may.
static bool checkKey(Machine &M, Reads &Safety, SmallVector<TermId> Needed,
                     ScanLoop &Loop) {
  Workspace &W = M.W;
  append_range(Needed, W.Key.Assumptions);
  if (!all_of(Needed, [&](TermId T) { return Safety.canEvaluate(T, AllKeys); }))
    return false;
  if (W.Key.Guess.String)
    Needed.push_back(*W.Key.Guess.String);
  if (!all_of(Needed, [&](TermId T) { return Safety.canSpeculate(T); }))
    Loop.Readers.clear();
  Loop.IsKeyInMemory =
      W.Key.Guess.String || W.UsesLocale ||
      any_of(getParts(W.Pool, Needed), [&](TermId T) {
        return W.Pool[T].Kind == Term::Load || W.Pool[T].getCall();
      });
  // A call that is not known to write nothing would undo the lookup each time.
  return !Loop.IsKeyInMemory || none_of(Loop.Blocks, [&](BasicBlock *BB) {
    return any_of(
        *BB, [&](Instruction &I) { return mayChangeKey(I) && M.hasRun(I); });
  });
}

static void index(Machine &M, ScanLoop Loop, Finding &Result) {
  Workspace &W = M.W;
  const KeyGuess &Guess = W.Key.Guess;
  Reads Safety(M);
  TurnRunner Runner(M, Loop);
  bool GoesOn = Runner.runNext();
  Safety.NumAccesses = W.Accesses.size();
  while (GoesOn)
    GoesOn = Runner.runNext();
  std::vector<KeySet> Candidates = Runner.finish();
  size_t NumTurns = Candidates.size();
  size_t NumAlways = count(Candidates, AllKeys);
  if (NumTurns < MinTurns || W.Sets.hasFailed() || 2 * NumAlways > NumTurns)
    return;
  W.allow((Guess.String ? StepsPerWord : StepsPerMask) * NumTurns +
          2 * W.Sets.getSteps());
  if (Guess.String && !Guess.IsBackwards)
    findReaders(M, Loop);

  TurnLists Found(W.Sets);
  auto Offer =
      [&](function_ref<std::unique_ptr<Division>(Reads &, ScanLoop &)> Divide) {
        Reads Known = Safety;
        ScanLoop Own = Loop;
        std::unique_ptr<Division> D = Divide(Known, Own);
        if (!D && !Own.Readers.empty()) {
          Own.ReadsAtOnce = false;
          Known.NumAccesses = 0;
          Known.HasFirstByte = true;
          D = Divide(Known, Own);
        }
        if (!D || D->P.Labels.size() < 2 ||
            NumAlways * D->P.Labels.size() >
                MaxCopiesPerTurn * NumTurns + BaseCopies ||
            !checkKey(M, Known, SmallVector<TermId>(ArrayRef(Guess.Integers)),
                      Own))
          return;
        Reading R = read(M, *D, Found, Candidates, std::move(Own));
        if (!W.Sets.hasFailed())
          Result.Readings.push_back(std::move(R));
      };
  if (!Guess.String)
    return Offer([&](Reads &, ScanLoop &) {
      return divideByBits(M, Found, Candidates);
    });
  if (Guess.Integers.empty() && !Guess.IsBackwards)
    Offer([&](Reads &Known, ScanLoop &) {
      return divideByFirstByte(M, Found, Candidates, Known);
    });
  // Those that all keys need are put in afterwards.
  for (auto [Turn, Keys] : enumerate(Candidates))
    if (Turn && Keys != AllKeys && Keys != NoKeys)
      Found.addTurn(Turn, Keys);
  Offer([&](Reads &Known, ScanLoop &Own) {
    return divideByWords(M, Found, Known, Own);
  });
}

void perfectswitch::findScan(ModuleFacts &Facts, Start From,
                             const Bindings &Bound, Finding &Found) {
  std::optional<ScanLoop> Loop = describeLoop(From, Facts.FAM);
  if (!Loop)
    return;
  From.FollowsWrites = any_of(Loop->Blocks, [](const BasicBlock *BB) {
    return any_of(*BB, mayChangeKey);
  });
  Terms Pool(From.Root->getContext(), From.Root->getDataLayout());
  SmallVector<KeyGuess, 4> Guesses;
  {
    Workspace W(Facts, Pool, {});
    Machine Scout(W, From, Bound);
    TurnRunner Runner(Scout, *Loop);
    while (Runner.runNext())
      continue;
    Guesses = guessKeys(Scout, MinTests);
  }
  for (KeyGuess &Guess : Guesses) {
    // What a turn is handed by the one before is not the same for all turns.
    SmallVector<TermId> Needed(ArrayRef(Guess.Integers));
    if (Guess.String)
      Needed.push_back(*Guess.String);
    if (any_of(getParts(Pool, Needed), [&](TermId T) {
          const auto *Phi = dyn_cast_or_null<PHINode>(Pool[T].Origin);
          return Phi && Phi->getParent() == From.Toward;
        }))
      continue;
    Workspace W(Facts, Pool, std::move(Guess));
    Machine M(W, From, Bound);
    size_t NumReadings = Found.Readings.size();
    index(M, *Loop, Found);
    if (Found.Readings.size() != NumReadings)
      break;
  }
}
