//===- Turns.cpp - The turns of a loop that may match ---------------------===//

#include "Explore/Turns.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

/// Past the end of a table, every turn is lost.
static constexpr unsigned MaxLostTurns = 8;
static constexpr unsigned MaxFollowerDepth = 6;

/// Whether \p V follows from the counters and from memory that is yet to be
/// shown constant.
static bool followsCounters(const Value *V, const ScanLoop &Scan, const Loop &L,
                            unsigned Depth = 0) {
  const auto *I = dyn_cast<Instruction>(V);
  if (!I || !L.contains(I) || Scan.findCounter(I))
    return true;
  const auto *Load = dyn_cast<LoadInst>(I);
  bool IsPlain = Load ? Load->isSimple()
                      : isa<GetElementPtrInst, CastInst, BinaryOperator,
                            ICmpInst, SelectInst>(I);
  return IsPlain && I->getType()->isIntOrPtrTy() && Depth != MaxFollowerDepth &&
         all_of(I->operand_values(), [&](const Value *Operand) {
           return Operand->getType()->isIntOrPtrTy() &&
                  followsCounters(Operand, Scan, L, Depth + 1);
         });
}

std::optional<int64_t>
perfectswitch::getCounterStep(PHINode &Phi, const Loop &L,
                              ScalarEvolution &Evolution) {
  const auto *Recurrence =
      Evolution.isSCEVable(Phi.getType())
          ? dyn_cast<SCEVAddRecExpr>(Evolution.getSCEV(&Phi))
          : nullptr;
  const auto *Step =
      Recurrence && Recurrence->getLoop() == &L && Recurrence->isAffine()
          ? dyn_cast<SCEVConstant>(Recurrence->getStepRecurrence(Evolution))
          : nullptr;
  if (!Step || Step->getAPInt().getBitWidth() > 64 ||
      Phi.getType()->isIntegerTy(1))
    return std::nullopt;
  return Step->getAPInt().getSExtValue();
}

std::optional<ScanLoop>
perfectswitch::describeLoop(Start From, FunctionAnalysisManager &FAM) {
  Function &F = *From.Toward->getParent();
  const Loop &L = *FAM.getResult<LoopAnalysis>(F).getLoopFor(From.Toward);
  BasicBlock *Latch = L.getLoopLatch();
  // A second return would not find the index as it was left.
  if (!Latch || !isa<BranchInst>(Latch->getTerminator()) ||
      count(successors(Latch), From.Toward) != 1 ||
      L.getLoopPredecessor() != From.Root->getParent() ||
      F.callsFunctionThatReturnsTwice() || F.isPresplitCoroutine())
    return std::nullopt;

  ScanLoop Scan{From.Toward, From.Root->getParent(), Latch,
                SmallVector<BasicBlock *, 0>(L.blocks())};
  auto &Evolution = FAM.getResult<ScalarEvolutionAnalysis>(F);
  Scan.NumTurns = Evolution.getSmallConstantMaxTripCount(&L);
  SmallVector<PHINode *> Others;
  for (PHINode &Phi : From.Toward->phis()) {
    if (std::optional<int64_t> Step = getCounterStep(Phi, L, Evolution))
      Scan.Counters.push_back({&Phi, *Step});
    else
      Others.push_back(&Phi);
  }
  for (PHINode *Phi : Others)
    if (Phi->getType()->isIntOrPtrTy() &&
        followsCounters(Phi->getIncomingValueForBlock(Latch), Scan, L))
      Scan.Followers.push_back(Phi);
  return Scan.Counters.empty() ? std::nullopt : std::optional(std::move(Scan));
}

Diagram TurnRunner::getCounter(const ScanLoop::Counter &C, size_t Turn) {
  return M.W.Sets.replace(
      M.Before.get(C.Phi->getIncomingValueForBlock(Loop.Entry)),
      [&](TermId First) {
        return First == Stuck ? Stuck
                              : M.W.Pool.getOffset(First, Turn * C.Step);
      });
}

/// What \p V, which follows from the counters, is in turn \p Turn. Stuck unless
/// all that it loads is constant, for it will be computed out of turn.
Diagram TurnRunner::follow(Value *V, size_t Turn) {
  auto *I = dyn_cast<Instruction>(V);
  if (!I || !is_contained(Loop.Blocks, I->getParent()))
    return M.Before.get(V);
  if (const ScanLoop::Counter *Counter = Loop.findCounter(I))
    return getCounter(*Counter, Turn);
  SmallVector<Diagram, 3> Operands;
  for (Value *Operand : I->operand_values()) {
    Operands.push_back(follow(Operand, Turn));
    if (!isLeaf(Operands.back()) || !M.W.Pool.isConstant(Operands.back()))
      return Stuck;
  }
  if (isa<LoadInst>(I) && !M.W.Reader.locate(Operands[0]))
    return Stuck;
  Diagram Result = M.Eval.evaluate(*I, Operands, AllKeys);
  return isLeaf(Result) && M.W.Pool.isConstant(Result) ? Result : Stuck;
}

bool TurnRunner::runNext() {
  Diagrams &Sets = M.W.Sets;
  size_t Turn = Candidates.size();
  SmallVector<Diagram> Phis;
  SmallVector<size_t> Carried;
  for (PHINode &Phi : Loop.Header->phis()) {
    if (const ScanLoop::Counter *Counter = Loop.findCounter(&Phi)) {
      Phis.push_back(getCounter(*Counter, Turn));
    } else if (!is_contained(Loop.Followers, &Phi)) {
      Carried.push_back(Phis.size());
      Phis.push_back(M.Eval.getGiven(&Phi));
    } else if (Turn) {
      Phis.push_back(
          follow(Phi.getIncomingValueForBlock(Loop.Latch), Turn - 1));
    } else {
      Phis.push_back(M.Before.get(Phi.getIncomingValueForBlock(Loop.Entry)));
    }
  }
  if (is_contained(Phis, Stuck) || Turn + 1 == EndOfTurns || M.isOverBudget())
    return false;

  Arrival Next = M.runTurn(Phis);
  KeySet Idle = Next.Keys;
  for (size_t Phi : Carried)
    if (Idle != NoKeys && Next.Phis[Phi] != Phis[Phi])
      Idle = Sets.intersect(Idle, Sets.apply({Next.Phis[Phi], Phis[Phi]}, Idle,
                                             [](ArrayRef<TermId> Pair) {
                                               return Pair[0] == Pair[1]
                                                          ? AllKeys
                                                          : NoKeys;
                                             }));
  Idle = Sets.forAll(Idle, FirstUnknown);
  Candidates.push_back(Sets.invert(Idle));
  NumLost = Idle == NoKeys ? NumLost + 1 : 0;
  return (Next.Keys != NoKeys || M.HasLostKeys) && NumLost != MaxLostTurns &&
         Turn + 1 != Loop.NumTurns;
}

std::vector<KeySet> TurnRunner::finish() {
  Candidates.resize(Candidates.size() - (NumLost ? NumLost - 1 : 0));
  if (!Candidates.empty())
    Candidates.back() = AllKeys;
  return std::move(Candidates);
}
