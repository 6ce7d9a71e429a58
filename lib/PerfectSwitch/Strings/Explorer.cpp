//===- Explorer.cpp - Finding a chain by running it -----------------------===//
//
// Any point on a path is a correct exit for the strings that take the path,
// since the original code is still there to carry on from. The choice of exit
// is about speed alone: as late as tests are being decided, and no later.
//
//===----------------------------------------------------------------------===//

#include "Strings/Explorer.h"
#include "Strings/Liveness.h"
#include "Strings/PathValues.h"
#include "Strings/Region.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"
#include <map>

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

namespace {

/// An exit, with what the path brings to the phis there.
struct Position {
  BasicBlock *Block;
  Instruction *Before;
  SmallVector<const Term *, 2> Incoming;
  Work Skipped;
};

struct Path {
  /// The instruction to run next; null at the end.
  Instruction *Next;
  Position Best;
  Work Done;
  /// The terminators passed since the best position.
  SmallVector<Instruction *, 4> Passed;
  /// Whether something was computed that has not yet served a test. Moving the
  /// exit past it would copy it into every outcome for nothing.
  bool HasComputed = false;
  /// Whether a test was decided in the current block.
  bool HasTested = false;
};

class Explorer {
public:
  Explorer(Instruction &Root, Subject String, const Exploration &Context)
      : Root(Root), Flow(Context.Flow), Values(Root, String, Context) {}

  SmallVector<Subject, 4> guessSubjects();
  DenseMap<const Term *, Instruction *> evaluatePrelude();
  Chain run();
  ArrayRef<Subject> getGuesses() const { return Known.Guesses; }

private:
  Path start();
  std::optional<Misses> explore(Path P);
  void step(Path &P);
  void passInstruction(Path &P, const Term *Result, bool IsTest);
  void passEdge(Path &P, BasicBlock &To);
  void moveExit(Path &P, BasicBlock &Block, Instruction *Before,
                ArrayRef<const Term *> Incoming);
  Route finish(const Position &At);
  void checkReadable();

  Instruction &Root;
  const Region &Flow;
  PathValues Values;
  Knowledge &Known = Values.Known;
  Liveness Live;
  Chain Found;
  DenseMap<const Value *, unsigned> ExitIds;
  std::map<std::pair<unsigned, SmallVector<const Term *, 2>>, unsigned>
      OutcomeIds;
  /// For each length, how much of the string all paths read. A terminated
  /// string has one entry, for its misses.
  std::map<uint64_t, uint64_t> Readable;
};

} // namespace

/// Comparisons of a constant size are expanded in line.
static bool isRealCall(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->getIntrinsicID() == Intrinsic::not_intrinsic &&
         getRoutineByName(*Call) != Routine::Memcmp;
}

Path Explorer::start() {
  Values.undo(0);
  Path P{&Root, {Root.getParent(), &Root, {}, {}}, {}, {}};
  P.Done.Calls = any_of(Values.getPrelude(), [](const Instruction *I) {
    return isRealCall(*I) &&
           getRoutineByName(*cast<CallBase>(I)) != Routine::Strlen;
  });
  return P;
}

DenseMap<const Term *, Instruction *> Explorer::evaluatePrelude() {
  DenseMap<const Term *, Instruction *> Computed;
  for (Instruction *I : reverse(Values.getPrelude()))
    Computed.try_emplace(Values.get(I), I);
  return Computed;
}

/// Nothing is decided on this run, so the root may evaluate what it meets.
SmallVector<Subject, 4> Explorer::guessSubjects() {
  Known.Guesses.clear();
  for (Path P = start(); P.Next && Known.Guesses.empty();)
    step(P);
  return Known.Guesses;
}

static void addException(Misses &Parent, uint64_t Key,
                         std::optional<Misses> Child) {
  if (!Child)
    return;
  Child->Key = Key;
  Parent.Exceptions.push_back(std::move(*Child));
}

static void dropNeedlessExceptions(Misses &Parent) {
  erase_if(Parent.Exceptions, [&](const Misses &Child) {
    if (Child.OutcomeId != Parent.OutcomeId || !Child.Exceptions.empty())
      return false;
    Parent.Skipped.Probability += Child.Skipped.Probability;
    return true;
  });
}

Chain Explorer::run() {
  Found.Root = &Root;
  Found.Others = *explore(start());
  // The longest first: a word of one byte does not show the pointer.
  for (uint64_t Length : reverse(Known.Lengths)) {
    Known.assumeLength(Length);
    size_t FirstWord = Found.Words.size();
    std::optional<Misses> Others = explore(start());
    // A comparison of the common prefix forks on strings that then miss.
    unsigned Miss = (Others ? *Others : Found.Others).OutcomeId;
    Found.Words.erase(
        std::remove_if(Found.Words.begin() + FirstWord, Found.Words.end(),
                       [&](const Word &W) { return W.OutcomeId == Miss; }),
        Found.Words.end());
    addException(Found.Others, Length, std::move(Others));
  }
  dropNeedlessExceptions(Found.Others);
  Found.String = Known.String;
  checkReadable();
  return std::move(Found);
}

void Explorer::checkReadable() {
  for (const Word &W : Found.Words)
    Found.IsReadable &= Known.String.isTerminated()
                            ? Readable[0] > W.Text.size()
                            : Readable[W.Text.size()] >= W.Text.size();
}

/// Follows \p P to its end. Gives nothing if it is the path of a word.
std::optional<Misses> Explorer::explore(Path P) {
  Misses Result;
  while (P.Next) {
    step(P);
    if (!Known.Question)
      continue;
    std::string Bytes = *std::exchange(Known.Question, std::nullopt);
    Facts Before = Known.Path;
    size_t Mark = Values.mark();
    Known.Path.Prefix = Bytes;
    addException(Result, static_cast<uint8_t>(Bytes.back()), explore(P));
    Values.undo(Mark);
    Known.Path = std::move(Before);
    Known.exclude(Bytes);
  }

  std::optional<StringRef> Text = Known.getWord();
  if (Known.Path.Length || !Text) {
    uint64_t &Least =
        Readable.try_emplace(Known.Path.Length.value_or(0), UINT64_MAX)
            .first->second;
    Least = std::min(Least, Known.Path.Readable);
  }
  Route To = finish(P.Best);
  if (Text) {
    Found.Words.push_back({To, Text->str()});
    return std::nullopt;
  }
  static_cast<Route &>(Result) = To;
  Found.SearchesTable |= To.Skipped.IsThroughLoop;
  dropNeedlessExceptions(Result);
  return Result;
}

/// Runs one instruction, unless it raises a question.
void Explorer::step(Path &P) {
  Instruction &I = *P.Next;
  if (Interpreter::isIgnorable(I)) {
    P.Next = I.getNextNode();
    return;
  }

  uint64_t Answers = Values.getNumAnswers();
  if (isa<BranchInst, SwitchInst>(I)) {
    if (BasicBlock *To = Values.getSuccessor(I)) {
      P.HasTested |= Values.getNumAnswers() != Answers;
      return passEdge(P, *To);
    }
  } else if (const Term *Result = Values.evaluate(I)) {
    return passInstruction(P, Result, Values.getNumAnswers() != Answers);
  }
  if (!Known.Question)
    P.Next = nullptr;
}

void Explorer::passInstruction(Path &P, const Term *Result, bool IsTest) {
  Instruction &I = *P.Next;
  Values.set(I, Result);
  Live.track(I);
  P.Done.Calls += isRealCall(I);
  P.HasTested |= IsTest;
  if (IsTest)
    P.HasComputed = false;
  if (Result->Kind != Term::Given)
    P.HasComputed = true;
  if (auto *Invoke = dyn_cast<InvokeInst>(&I))
    return passEdge(P, *Invoke->getNormalDest());
  P.Next = I.getNextNode();
  moveExit(P, *I.getParent(), P.Next, {});
}

static std::optional<double> getProbability(const Instruction &Terminator,
                                            const BasicBlock &To) {
  SmallVector<uint32_t> Weights;
  if (!isa<BranchInst, SwitchInst>(Terminator) ||
      !extractBranchWeights(Terminator, Weights))
    return std::nullopt;
  double Taken = 0;
  double Total = 0;
  for (auto [Successor, Weight] : zip(successors(&Terminator), Weights)) {
    Taken += Successor == &To ? Weight : 0;
    Total += Weight;
  }
  return Total ? std::optional(Taken / Total) : std::nullopt;
}

void Explorer::passEdge(Path &P, BasicBlock &To) {
  Instruction &Terminator = *P.Next;
  BasicBlock *From = Terminator.getParent();
  SmallVector<const Term *, 2> Incoming;
  for (PHINode &Phi : To.phis()) {
    Incoming.push_back(Values.getToPassOn(Phi.getIncomingValueForBlock(From)));
    if (!Incoming.back()) {
      P.Next = Known.Question ? P.Next : nullptr;
      return;
    }
  }

  P.Done.Branches += Terminator.getNumSuccessors() > 1;
  if (std::optional<double> Probability = getProbability(Terminator, To)) {
    P.Done.Probability *= *Probability;
    Found.HasProfile = true;
  }
  bool IsInLoop = Flow.isInInnerLoop(From, Root.getParent());
  P.Done.IsThroughLoop |= IsInLoop;
  if (!IsInLoop || !is_contained(P.Passed, &Terminator))
    P.Passed.push_back(&Terminator);
  if (std::exchange(P.HasTested, false))
    P.HasComputed = false;
  moveExit(P, To, nullptr, Incoming);

  P.Next = nullptr;
  if (!Flow.mayFollow(From, &To, Root.getParent()))
    return;
  for (auto [Phi, Value] : zip(To.phis(), Incoming)) {
    Values.set(Phi, Value);
    Live.track(Phi);
  }
  P.Next = &*To.getFirstNonPHIIt();
}

void Explorer::moveExit(Path &P, BasicBlock &Block, Instruction *Before,
                        ArrayRef<const Term *> Incoming) {
  if (P.HasComputed || Flow.isInInnerLoop(&Block, Root.getParent()))
    return;
  P.Best = {&Block, Before, SmallVector<const Term *, 2>(Incoming), P.Done};
  Found.Covered.insert(P.Passed.begin(), P.Passed.end());
  P.Passed.clear();
}

/// What is live at an exit dominates it, so the rest of the path, which enters
/// no loop again, has not changed it.
Route Explorer::finish(const Position &At) {
  const Value *Place = At.Before ? cast<Value>(At.Before) : At.Block;
  auto [ExitId, IsNewExit] = ExitIds.try_emplace(Place, Found.Exits.size());
  if (IsNewExit)
    Found.Exits.push_back(
        {At.Block, At.Before, Live.getLiveAt(*At.Block, At.Before)});

  Outcome New{ExitId->second, At.Incoming};
  for (Instruction *I : Found.Exits[New.ExitId].Live)
    New.Values.push_back(Values.get(I));
  auto [OutcomeId, IsNew] =
      OutcomeIds.try_emplace({New.ExitId, New.Values}, Found.Outcomes.size());
  if (IsNew)
    Found.Outcomes.push_back(std::move(New));
  return {OutcomeId->second, At.Skipped};
}

/// A loop that only words get out of is around a chain, and not a search.
static bool isUseful(const Chain &C) {
  return C.getMaxLength() != 0 &&
         (C.SearchesTable || none_of(C.Words, [](const Word &W) {
            return W.Skipped.IsThroughLoop;
          }));
}

std::optional<Chain> strings::findChain(Instruction &Root,
                                        const Exploration &Context) {
  Explorer Scout(Root, {}, Context);
  DenseMap<const Term *, Instruction *> Computed = Scout.evaluatePrelude();
  SmallVector<Subject, 4> Guesses = Scout.guessSubjects();
  for (size_t Next = 0; Next != Guesses.size(); ++Next) {
    Explorer Attempt(Root, Guesses[Next], Context);
    Chain Found = Attempt.run();
    append_range(Guesses, Attempt.getGuesses());
    if (isUseful(Found)) {
      Found.Computed = std::move(Computed);
      return Found;
    }
  }
  return std::nullopt;
}
