//===- Vectors.cpp - Vectors, lane by lane --------------------------------===//
//
// The vectorizers may have been over a search before the pass sees it.
//
//===----------------------------------------------------------------------===//

#include "Explore/Evaluator.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr unsigned MaxLanes = 1024;

std::optional<Evaluator::Lanes> Evaluator::getLanes(TermId Vector) {
  const Term &T = Pool[Vector];
  if (T.Kind == Term::Lanes)
    return Lanes(T.Operands.begin(), T.Operands.end());
  Constant *Fixed = toConstant(Pool, Vector);
  auto *Ty = dyn_cast<FixedVectorType>(T.Ty);
  if (!Fixed || !Ty || Ty->getNumElements() > MaxLanes)
    return std::nullopt;
  Lanes Result;
  for (unsigned Lane = 0; Lane != Ty->getNumElements(); ++Lane) {
    Constant *Element = Fixed->getAggregateElement(Lane);
    if (!Element)
      return std::nullopt;
    Result.push_back(getGiven(Element));
  }
  return Result;
}

/// The scalar that \p I makes of a whole vector.
Diagram Evaluator::reduce(Instruction &I, ArrayRef<Diagram> Source,
                          KeySet Care) {
  Type *Ty = I.getType();
  if (isa<BitCastInst>(I)) {
    if (!I.getOperand(0)->getType()->isIntOrIntVectorTy(1) ||
        Pool.DL.isBigEndian())
      return Stuck;
    Diagram Mask = Pool.getInteger(Ty, 0);
    for (auto [Lane, Keys] : enumerate(Source)) {
      TermId Bit = Pool.getGiven(
          ConstantInt::get(Ty, APInt::getOneBitSet(Source.size(), Lane)));
      Mask = Sets.choose(Keys,
                         apply(Mask, Sets.intersect(Keys, Care),
                               [&](ArrayRef<TermId> Leaves) {
                                 return Pool.getBinary(Instruction::Or,
                                                       Leaves[0], Bit);
                               }),
                         Mask);
    }
    return Mask;
  }

  auto *Call = dyn_cast<IntrinsicInst>(&I);
  Intrinsic::ID ID = Call ? Call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (ID == Intrinsic::experimental_cttz_elts &&
      I.getOperand(0)->getType()->isIntOrIntVectorTy(1)) {
    Diagram First = Pool.getInteger(Ty, Source.size());
    for (size_t Lane = Source.size(); Lane-- != 0;)
      First = Sets.choose(Source[Lane], Pool.getInteger(Ty, Lane), First);
    return First;
  }
  auto Combine = [&](ArrayRef<TermId> Pair) -> Diagram {
    auto Pick = [&](CmpInst::Predicate Predicate) {
      return Sets.choose(compare(Predicate, Pair[0], Pair[1]), Pair[0],
                         Pair[1]);
    };
    switch (ID) {
    case Intrinsic::vector_reduce_add:
      return Pool.getBinary(Instruction::Add, Pair[0], Pair[1]);
    case Intrinsic::vector_reduce_and:
      return Pool.getBinary(Instruction::And, Pair[0], Pair[1]);
    case Intrinsic::vector_reduce_or:
      return Pool.getBinary(Instruction::Or, Pair[0], Pair[1]);
    case Intrinsic::vector_reduce_smax:
      return Pick(CmpInst::ICMP_SGT);
    case Intrinsic::vector_reduce_smin:
      return Pick(CmpInst::ICMP_SLT);
    case Intrinsic::vector_reduce_umax:
      return Pick(CmpInst::ICMP_UGT);
    case Intrinsic::vector_reduce_umin:
      return Pick(CmpInst::ICMP_ULT);
    default:
      return Stuck;
    }
  };
  if (Source.size() < 2)
    return Stuck;
  Diagram Result = Source.front();
  for (Diagram Lane : Source.drop_front())
    Result = apply({Result, Lane}, Care, Combine);
  return Result;
}

std::optional<Evaluator::Lanes>
Evaluator::computeLanes(Instruction &I, ArrayRef<TermId> Operands,
                        KeySet Care) {
  auto *Ty = cast<FixedVectorType>(I.getType());
  Type *LaneTy = Ty->getElementType();
  size_t NumLanes = Ty->getNumElements();
  Lanes Result;
  if (NumLanes > MaxLanes)
    return std::nullopt;
  if (isa<LoadInst>(I)) {
    if (!Pool.DL.typeSizeEqualsStoreSize(LaneTy))
      return std::nullopt;
    for (size_t Lane = 0; Lane != NumLanes; ++Lane)
      Result.push_back(load(
          LaneTy, Pool.getOffset(Operands[0],
                                 Lane * Pool.DL.getTypeStoreSize(LaneTy))));
    return Result;
  }

  std::optional<Lanes> First = getLanes(Operands[0]);
  if (isa<InsertElementInst>(I)) {
    ConstantInt *Lane = Pool.getInteger(Operands[2]);
    if (!First || !Lane || Lane->uge(NumLanes))
      return std::nullopt;
    (*First)[Lane->getZExtValue()] = Operands[1];
    return First;
  }
  SmallVector<Lanes, 3> Sources;
  for (TermId Operand : Operands) {
    std::optional<Lanes> Source = getLanes(Operand);
    if (!Source)
      return std::nullopt;
    Sources.push_back(std::move(*Source));
  }
  if (auto *Shuffle = dyn_cast<ShuffleVectorInst>(&I)) {
    First->append(Sources[1]);
    for (int Lane : Shuffle->getShuffleMask())
      Result.push_back(Lane < 0 ? getGiven(PoisonValue::get(LaneTy))
                                : (*First)[Lane]);
    return Result;
  }
  if (any_of(Sources, [&](const Lanes &L) { return L.size() != NumLanes; }))
    return std::nullopt;
  for (size_t Lane = 0; Lane != NumLanes; ++Lane) {
    SmallVector<Diagram, 3> Scalars;
    for (const Lanes &Source : Sources)
      Scalars.push_back(Source[Lane]);
    Result.push_back(evaluateScalar(I, Scalars, Care));
  }
  return Result;
}

Diagram Evaluator::applyToVectors(Instruction &I, ArrayRef<TermId> Operands,
                                  KeySet Care) {
  if (I.getType()->isVectorTy()) {
    bool WasStuck = std::exchange(W.HasStuck, false);
    std::optional<Lanes> Result = computeLanes(I, Operands, Care);
    bool IsStuck = std::exchange(W.HasStuck, WasStuck);
    if (!Result || IsStuck || is_contained(*Result, Stuck))
      return Stuck;
    return Pool.get({Term::Lanes, I.getType(), *Result});
  }
  std::optional<Lanes> Source = getLanes(Operands[0]);
  if (!Source)
    return Stuck;
  if (!isa<ExtractElementInst>(I))
    return reduce(I, *Source, Care);
  ConstantInt *Lane = Pool.getInteger(Operands[1]);
  return Lane && !Lane->uge(Source->size()) ? (*Source)[Lane->getZExtValue()]
                                            : Stuck;
}
