//===- Branches.cpp - Sends each key along its edge -----------------------===//

#include "Explore/Frames.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/ProfDataUtils.h"

using namespace llvm;
using namespace perfectswitch;

/// Of a switch that the key does not decide, only these and the default run.
static constexpr unsigned MaxUndecidedCases = 8;
static constexpr unsigned MaxSwitchVotes = 5;

void Machine::merge(Arrival &Into, Arrival New) {
  if (Into.Keys == NoKeys) {
    Into = std::move(New);
    return;
  }
  if (Into.Phis != New.Phis) {
    KeySet IsNew = W.Sets.separate(New.Keys, Into.Keys);
    for (auto [Old, Brought] : zip_equal(Into.Phis, New.Phis))
      Old = W.Sets.choose(IsNew, Brought, Old);
  }
  Into.Keys = W.Sets.unite(New.Keys, Into.Keys);
  Into.Probability += New.Probability;
}

ArrayRef<Instruction *> Machine::Layout::getEscaping(const Loop &L) {
  auto [Known, IsNew] = Escaping.try_emplace(&L);
  if (!IsNew)
    return Known->second;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (any_of(I.uses(), [&](const Use &U) {
            auto *User = cast<Instruction>(U.getUser());
            auto *Phi = dyn_cast<PHINode>(User);
            return !L.contains(Phi ? Phi->getIncomingBlock(U)
                                   : User->getParent());
          }))
        Known->second.push_back(&I);
  return Known->second;
}

void Machine::takeEdge(Frame &F, Level &L, BasicBlock &Source, BasicBlock &To,
                       KeySet Keys, double Probability) {
  if (Keys == NoKeys)
    return;
  Arrival New{Keys, {}, Probability};
  for (PHINode &Phi : To.phis()) {
    W.Sets.spend(Phi.getNumIncomingValues() / 64);
    New.Phis.push_back(get(F, Phi.getIncomingValueForBlock(&Source)));
  }
  Level *In = &L;
  for (; In->Around && !In->Around->contains(&To); In = In->Outer) {
    // The exits of a scanned loop are not followed.
    if (In->IsOneTurn)
      continue;
    Arrival Leaving{Keys};
    // Keys that leave before a value is made never use it.
    for (Instruction *I : F.Function.getEscaping(*In->Around))
      Leaving.Phis.push_back(
          F.Values.contains(I) ? F.Values[I]
          : I->getType()->isIntegerTy(1)
              ? NoKeys
              : Eval.getGiven(PoisonValue::get(I->getType())));
    merge(In->Left, std::move(Leaving));
  }
  if (In->Around && &To == In->Around->getHeader())
    return merge(In->NextTurn, std::move(New));

  unsigned Position = F.Function.Order.lookup(&To);
  bool IsForward = Position > In->Position;
  if (&F == RootFrame.get() && !In->Around) {
    Visits.back().Successors.push_back(&To);
    // Only what the root dominates can be given the values that it skips.
    const auto &Dominators =
        W.Facts.FAM.getResult<DominatorTreeAnalysis>(*To.getParent());
    if (!IsForward ||
        !Dominators.dominates(
            From.Toward ? From.Toward : From.Root->getParent(), &To))
      return merge(Beyond[&To], std::move(New));
  } else if (!IsForward) {
    HasLostKeys = true;
    return;
  }
  auto &[Block, Entry] = In->Pending[Position];
  Block = &To;
  merge(Entry, std::move(New));
}

SmallMapVector<BasicBlock *, KeySet, 4>
Machine::divide(SwitchInst &Switch, Diagram Condition, KeySet Keys) {
  SmallMapVector<BasicBlock *, KeySet, 4> Ways;
  auto Add = [&](BasicBlock *To, KeySet More) {
    KeySet &Set = Ways.insert({To, NoKeys}).first->second;
    Set = W.Sets.unite(More, Set);
  };
  for (auto [Leaf, Region] : W.Sets.getRegions(Condition)) {
    KeySet Left = W.Sets.intersect(Region, Keys);
    HasLostKeys |= Left != NoKeys && Leaf == Stuck;
    if (Left == NoKeys || Leaf == Stuck)
      continue;
    if (ConstantInt *Fixed = W.Pool.getInteger(Leaf)) {
      W.Sets.spend(Switch.getNumCases() / 16);
      Add(Switch.findCaseValue(Fixed)->getCaseSuccessor(), Left);
      continue;
    }
    // A long switch votes as a short one does.
    W.Tested.insert(W.Tested.end(),
                    std::min(Switch.getNumCases(), MaxSwitchVotes), Leaf);
    bool IsDecided = W.Key.decides(Leaf);
    if (IsDecided) {
      NumCases += Switch.getNumCases();
      W.allow(BaseSteps + StepsPerTest * Switch.getNumCases());
    }
    for (auto Case : Switch.cases()) {
      if (!IsDecided && Case.getCaseIndex() == MaxUndecidedCases) {
        HasLostKeys = true;
        Left = W.Sets.intersect(Left, W.Key.makeUnknown(Stuck));
        break;
      }
      KeySet Equal = W.Key.decide(W.Pool.getCompare(
          CmpInst::ICMP_EQ, Leaf, W.Pool.getGiven(Case.getCaseValue())));
      Add(Case.getCaseSuccessor(), W.Sets.intersect(Equal, Left));
      Left = W.Sets.subtract(Left, Equal);
    }
    Add(Switch.getDefaultDest(), Left);
  }
  return Ways;
}

/// Whether LLVM will make one jump of \p Switch.
static bool isDense(SwitchInst &Switch) {
  uint64_t Least = UINT64_MAX, Most = 0;
  for (auto Case : Switch.cases()) {
    Least = std::min(Least, Case.getCaseValue()->getLimitedValue());
    Most = std::max(Most, Case.getCaseValue()->getLimitedValue());
  }
  return Switch.getNumCases() >= 4 &&
         Most - Least < std::max(10 * Switch.getNumCases(), 64U);
}

/// Returns whether the branch was more than a choice that is made at run time.
bool Machine::runTerminator(Frame &F, Level &L, Instruction &I, Stretch &S) {
  SmallMapVector<BasicBlock *, KeySet, 4> Ways;
  Diagram Condition = AllKeys;
  if (auto *Switch = dyn_cast<SwitchInst>(&I)) {
    Condition = get(F, Switch->getCondition());
    Ways = divide(*Switch, Condition, S.Keys);
    S.IsJump = isDense(*Switch);
    S.NumWays = S.IsJump ? Ways.size() : Switch->getNumCases() + 1;
    if (isLeaf(Condition) && !W.Pool.isConstant(Condition))
      Condition = W.Key.decides(Condition) ? W.Sets.getBit(0)
                                           : W.Sets.getBit(FirstUnknown);
  } else if (isa<InvokeInst>(I) || I.getNumSuccessors() == 1 ||
             I.getSuccessor(0) == I.getSuccessor(1)) {
    Ways[I.getSuccessor(0)] = S.Keys;
  } else {
    Condition = get(F, cast<BranchInst>(I).getCondition());
    Ways[I.getSuccessor(0)] = W.Sets.intersect(Condition, S.Keys);
    Ways[I.getSuccessor(1)] = W.Sets.subtract(S.Keys, Condition);
    S.NumWays = 2;
  }
  NumDecisions += dependsOnKey(Condition);

  SmallVector<uint32_t> Weights;
  SmallDenseMap<BasicBlock *, double> Shares;
  double Total = 0;
  if (S.NumWays > 1 && !isLeaf(Condition) && extractBranchWeights(I, Weights))
    for (auto [To, Weight] : zip(successors(&I), Weights)) {
      Shares[To] += Weight;
      Total += Weight;
    }
  HasProfile |= Total > 0 && dependsOnKey(Condition);
  size_t NumTaken = Ways.size() - count(make_second_range(Ways), NoKeys);
  for (auto [To, Keys] : Ways) {
    double Probability =
        S.Probability *
        (Total > 0 && NumTaken > 1
             ? Shares[To] / Total
             : 1 / static_cast<double>(std::max<size_t>(NumTaken, 1)));
    if (To == Ways.front().first) {
      S.Taken = Keys;
      S.TakenProbability = Keys == NoKeys ? 0 : Probability;
    }
    takeEdge(F, L, *I.getParent(), *To, Keys, Probability);
  }
  return isLeaf(Condition) || dependsOnKey(Condition);
}
