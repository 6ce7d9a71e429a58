//===- Edges.cpp - Where each key of a switch goes ------------------------===//

#include "Recognize/Edges.h"
#include "Directive.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ProfDataUtils.h"
#include <numeric>

using namespace llvm;
using namespace llvm::PatternMatch;
using namespace perfectswitch;

/// Clang spells out a case range up to this size, and tests longer ones.
static constexpr unsigned MaxFoldedRange = 64;
/// Bounds the work for each switch of a long chain.
static constexpr unsigned MaxFoldedTests = 16;

namespace {
/// A terminator that compares the condition with constants.
struct KeyTest {
  struct Match {
    uint64_t Key;
    unsigned Successor;
    /// How many keys share that successor's weight.
    unsigned Sharers;
  };
  Instruction *Terminator;
  std::vector<Match> Matches;
  unsigned DefaultSuccessor;
};
} // namespace

static KeyTest readSwitch(SwitchInst &SI) {
  KeyTest Test{&SI, {}, 0};
  for (auto Case : SI.cases())
    Test.Matches.push_back(
        {Case.getCaseValue()->getZExtValue(), Case.getSuccessorIndex(), 1});
  return Test;
}

static std::optional<KeyTest> readBranch(BranchInst &BI, Value *Condition) {
  auto *Compare =
      BI.isConditional() ? dyn_cast<ICmpInst>(BI.getCondition()) : nullptr;
  const APInt *Bound = nullptr;
  if (!Compare || !match(Compare->getOperand(1), m_APInt(Bound)))
    return std::nullopt;
  ConstantRange Keys =
      ConstantRange::makeExactICmpRegion(Compare->getPredicate(), *Bound);
  const APInt *Bias = nullptr;
  if (match(Compare->getOperand(0),
            m_Add(m_Specific(Condition), m_APInt(Bias))))
    Keys = Keys.subtract(*Bias);
  else if (Compare->getOperand(0) != Condition)
    return std::nullopt;

  unsigned Successor = Keys.isSizeLargerThan(MaxFoldedRange) ? 1 : 0;
  if (Successor)
    Keys = Keys.inverse();
  if (Keys.isFullSet() || Keys.isSizeLargerThan(MaxFoldedRange))
    return std::nullopt;
  KeyTest Test{&BI, {}, 1 - Successor};
  auto Count =
      static_cast<unsigned>((Keys.getUpper() - Keys.getLower()).getZExtValue());
  for (unsigned I = 0; I != Count; ++I)
    Test.Matches.push_back(
        {(Keys.getLower() + I).getZExtValue(), Successor, Count});
  return Test;
}

/// The test that \p BB makes of \p Condition, if it does nothing else.
static std::optional<KeyTest> readTest(BasicBlock &BB, Value *Condition) {
  Instruction *Terminator = BB.getTerminator();
  if (!BB.getUniquePredecessor())
    return std::nullopt;
  for (Instruction &I : BB) {
    bool IsPartOfTest =
        (isa<ICmpInst>(I) || I.getOpcode() == Instruction::Add) &&
        &I != Condition && I.hasOneUse() && !isa<PHINode>(I.user_back()) &&
        I.user_back()->getParent() == &BB;
    if (&I != Terminator && !IsPartOfTest && !I.isDebugOrPseudoInst())
      return std::nullopt;
  }
  if (auto *BI = dyn_cast<BranchInst>(Terminator))
    return readBranch(*BI, Condition);
  auto *SI = dyn_cast<SwitchInst>(Terminator);
  if (!SI || SI->getCondition() != Condition ||
      is_contained({Directive::Forbid, Directive::Done}, getDirective(*SI)))
    return std::nullopt;
  return readSwitch(*SI);
}

/// The tests that a miss goes through, in order.
static SmallVector<KeyTest> readTests(SwitchInst &SI) {
  SmallVector<KeyTest> Tests = {readSwitch(SI)};
  while (Tests.size() <= MaxFoldedTests) {
    BasicBlock *Next =
        Tests.back().Terminator->getSuccessor(Tests.back().DefaultSuccessor);
    std::optional<KeyTest> Test = Next == SI.getParent()
                                      ? std::nullopt
                                      : readTest(*Next, SI.getCondition());
    if (!Test)
      break;
    Tests.push_back(std::move(*Test));
  }
  return Tests;
}

static bool isBareUnreachable(const BasicBlock &BB) {
  return all_of(BB, [](const Instruction &I) {
    return isa<PHINode, UnreachableInst>(I) || I.isDebugOrPseudoInst();
  });
}

Partition perfectswitch::describeSwitch(SwitchInst &SI) {
  SmallVector<KeyTest> Tests = readTests(SI);
  Instruction *Last = Tests.back().Terminator;
  BasicBlock *Default = Last->getSuccessor(Tests.back().DefaultSuccessor);
  Partition S;
  S.Root = &SI;
  S.Width = SI.getCondition()->getType()->getIntegerBitWidth();
  S.Fields = {{SI.getCondition(), 0, S.Width}};
  S.Edges = {{Last->getParent(), Default}};
  S.IsDefaultReachable = !isBareUnreachable(*Default);
  S.Load.IsUnpredictable = SI.hasMetadata(LLVMContext::MD_unpredictable);

  double Arriving = 0;
  for (const KeyTest &Test : Tests) {
    Instruction &Terminator = *Test.Terminator;
    SmallVector<uint32_t> Weights;
    if (!extractBranchWeights(Terminator, Weights) ||
        Weights.size() != Terminator.getNumSuccessors())
      Weights.assign(Terminator.getNumSuccessors(), 0);
    double Total = std::accumulate(Weights.begin(), Weights.end(), 0.0);
    if (&Terminator == &SI)
      Arriving = S.Load.ProfileCount = Total;
    double Scale = Total > 0 ? Arriving / Total : 0;

    DenseMap<BasicBlock *, unsigned> EdgeTo;
    for (const KeyTest::Match &M : Test.Matches) {
      BasicBlock *To = Terminator.getSuccessor(M.Successor);
      if (To == Terminator.getSuccessor(Test.DefaultSuccessor))
        continue;
      auto [Known, IsNew] = EdgeTo.try_emplace(To, S.Edges.size());
      if (IsNew)
        S.Edges.push_back({Terminator.getParent(), To});
      S.Labels.push_back({M.Key,
                          M.Key,
                          Known->second,
                          {Weights[M.Successor] * Scale / M.Sharers, 0}});
    }
    if (Total > 0)
      Arriving = Weights[Test.DefaultSuccessor] * Scale;
  }

  // The first test of a key decides, and its edges come first.
  sort(S.Labels, [](const Label &A, const Label &B) {
    return std::tie(A.Low, A.Edge) < std::tie(B.Low, B.Edge);
  });
  S.Labels.erase(
      unique(S.Labels,
             [](const Label &A, const Label &B) { return A.Low == B.Low; }),
      S.Labels.end());
  normalizeTraffic(S);
  return S;
}
