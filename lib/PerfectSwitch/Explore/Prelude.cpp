//===- Prelude.cpp - The values that a search starts with -----------------===//

#include "Explore/Prelude.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr unsigned MaxRecent = 96;
static constexpr uint64_t StepsToStart = 20'000;
static constexpr unsigned MaxDepth = 12;

bool perfectswitch::isIgnorable(const Instruction &I) {
  return I.isDebugOrPseudoInst() || isa<AssumeInst, NoAliasScopeDeclInst>(I);
}

iterator_range<Use *> perfectswitch::getInputs(Instruction &I) {
  auto *Call = dyn_cast<CallBase>(&I);
  return Call ? Call->args() : I.operands();
}

/// The instruction that always runs just before \p I, or null.
static Instruction *getPrevious(Instruction &I) {
  if (I.getPrevNode())
    return I.getPrevNode();
  BasicBlock *Above = I.getParent()->getUniquePredecessor();
  return Above ? Above->getTerminator() : nullptr;
}

Prelude::Prelude(Workspace &W, Evaluator &Eval, Start From,
                 const Bindings &Bound)
    : W(W), Eval(Eval), Bound(Bound) {
  W.allow(StepsToStart);
  if (From.FollowsWrites)
    return;
  Instruction *I = getPrevious(*From.Root);
  for (; I && (isIgnorable(*I) || !I->mayWriteToMemory()); I = getPrevious(*I))
    if (!Recent.insert(I).second || Recent.size() == MaxRecent)
      return;
  findStores(I);
}

/// A key may be handed to a callee by its address, and a table made on the
/// spot.
void Prelude::findStores(Instruction *Last) {
  DenseSet<std::pair<const Value *, uint64_t>> Written;
  unsigned Gap = 0;
  for (Instruction *I = Last; I && ++Gap != MaxRecent; I = getPrevious(*I)) {
    if (isIgnorable(*I) || !I->mayWriteToMemory())
      continue;
    auto *Store = dyn_cast<StoreInst>(I);
    if (!Store || !Store->isSimple())
      return;
    APInt Offset(
        W.Pool.DL.getIndexTypeSizeInBits(Store->getPointerOperandType()), 0);
    Value *Base = Store->getPointerOperand()->stripAndAccumulateConstantOffsets(
        W.Pool.DL, Offset, /*AllowNonInbounds=*/false);
    Type *Ty = Store->getValueOperand()->getType();
    if (!isa<AllocaInst>(Base) || !Ty->isIntOrPtrTy() || Ty->isIntegerTy(1) ||
        W.Sets.hasFailed())
      return;
    // A later store hides any that it overlaps.
    for (uint64_t Byte = 0; Byte != W.Pool.DL.getTypeStoreSize(Ty); ++Byte)
      if (!Written.insert({Base, Offset.getZExtValue() + Byte}).second)
        return;
    Gap = 0;
    W.Sets.spend(1);
    // Bytes may be those of a string, which is read from memory.
    Diagram Value = Ty->isIntegerTy(8) ? Stuck : get(Store->getValueOperand());
    if (isLeaf(Value) && Value != Stuck)
      W.Stored[W.Pool.getOffset(W.Pool.getGiven(Base), Offset.getSExtValue())] =
          Value;
  }
}

std::optional<Diagram> Prelude::takeApart(Instruction &I, unsigned Depth) {
  // A second freeze could choose another value, but a second load may agree.
  bool FreezesLoad = isa<FreezeInst>(I) && isa<LoadInst>(I.getOperand(0)) &&
                     Recent.contains(cast<LoadInst>(I.getOperand(0)));
  if (Depth == MaxDepth || (isa<FreezeInst>(I) && !FreezesLoad) ||
      I.isTerminator() || !Eval.supports(I))
    return std::nullopt;
  bool IsRecent = Recent.contains(&I);
  bool IsWorthIt = IsRecent;
  if (auto *Call = dyn_cast<CallBase>(&I); Call && !isa<IntrinsicInst>(I)) {
    Routine::KindType Kind = W.getRoutine(*Call)->Kind;
    if (Kind != Routine::LocateCaseTable &&
        (!is_contained({Routine::Measure, Routine::MapCase}, Kind) ||
         !IsRecent))
      return std::nullopt;
    IsWorthIt = true;
  } else if (isa<BinaryOperator, ICmpInst, MinMaxIntrinsic>(I)) {
    IsWorthIt = isa<Constant>(I.getOperand(0)) ||
                isa<Constant>(I.getOperand(1)) ||
                I.getOperand(0)->getType()->isIntegerTy(1);
  } else if (isa<CastInst, GetElementPtrInst, InsertElementInst,
                 ShuffleVectorInst>(I)) {
    IsWorthIt = true;
  }
  if (!IsWorthIt && Bound.empty())
    return std::nullopt;

  SmallVector<Diagram, 3> Operands;
  for (Value *Operand : getInputs(I))
    Operands.push_back(get(Operand, Depth + 1));
  // What follows from the bindings alone holds wherever it was computed.
  auto IsFixed = [&](Diagram D) { return isLeaf(D) && W.Pool.isConstant(D); };
  if (!IsWorthIt &&
      !(isa<LoadInst>(I) ? isLeaf(Operands[0]) && W.Reader.locate(Operands[0])
        : isa<SelectInst>(I) ? IsFixed(Operands[0])
                             : all_of(Operands, IsFixed)))
    return std::nullopt;

  bool WasStuck = std::exchange(W.HasStuck, false);
  size_t NumTested = W.Tested.size();
  Diagram Result = Eval.evaluate(I, Operands, AllKeys);
  if (I.getType()->isVectorTy() || !I.getType()->isIntegerTy(1))
    W.Tested.resize(NumTested);
  bool HasStuck = std::exchange(W.HasStuck, WasStuck);
  bool IsCondition = I.getType()->isIntegerTy(1);
  // LLVM hoists the case of a first byte. The keys for which only the locale
  // knows it get stuck where it is used.
  bool IsCase =
      HasStuck && W.UsesLocale && !isLeaf(Result) && I.getType()->isIntegerTy();
  if (IsCase && IsCondition)
    Result = W.Sets.replace(
        Result, [&](TermId T) { return T == Stuck ? Eval.getGiven(&I) : T; });
  if ((HasStuck && !IsCase) || W.Sets.hasFailed())
    return std::nullopt;
  // Any other choice that was made before the search is no part of it.
  if (!isLeaf(Result) && !IsCondition && !IsCase && !isa<MinMaxIntrinsic>(I))
    return std::nullopt;
  if (isLeaf(Result) && !W.Pool.isConstant(Result))
    if (Instruction *&First = Computed[Result]; !First || FreezesLoad)
      First = &I;
  Parts.push_back(&I);
  return Result;
}

Diagram Prelude::get(Value *V, unsigned Depth) {
  if (isa<Constant>(V))
    return Eval.getGiven(V);
  if (auto Found = Known.find(V); Found != Known.end())
    return Found->second;
  std::optional<Diagram> Result;
  if (Constant *Value = Bound.lookup(V)) {
    Result = Eval.getGiven(Value);
    W.Key.Assumptions.insert(W.Pool.get({Term::Compare,
                                         W.Pool[AllKeys].Ty,
                                         {W.Pool.getGiven(V), *Result},
                                         CmpInst::ICMP_EQ}));
  } else if (auto *I = dyn_cast<Instruction>(V)) {
    Result = takeApart(*I, Depth);
  }
  Diagram Value = Result ? *Result : Eval.getGiven(V);
  return Known[V] = Value;
}
