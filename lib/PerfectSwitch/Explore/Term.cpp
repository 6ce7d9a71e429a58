//===- Term.cpp - Values in code that writes no memory --------------------===//
//
// A term has no flags. Where the code would give poison, it gives the wrapped
// result, which is one of the values that poison may be.
//
//===----------------------------------------------------------------------===//

#include "Explore/Term.h"
#include "Symbols.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

void Term::Profile(FoldingSetNodeID &ID) const {
  ID.AddInteger(unsigned(Kind));
  ID.AddPointer(Ty);
  ID.AddInteger(Number);
  for (Diagram Operand : Operands)
    ID.AddInteger(Operand);
  if (Kind != Like)
    return;
  if (const CallBase *Call = getCall())
    ID.AddPointer(Call->getCalledOperand());
  else
    ID.AddPointer(Origin);
}

Terms::Terms(LLVMContext &Context, const DataLayout &DL) : DL(DL) {
  getGiven(ConstantInt::getFalse(Context));
  getGiven(ConstantInt::getTrue(Context));
  add({Term::Lanes, Type::getVoidTy(Context), {}});
  assert(Storage.back().Id == Stuck && "the reserved leaves have moved");
}

TermId Terms::add(Term New) {
  New.Id = makeLeaf(Storage.size());
  return Storage.emplace_back(std::move(New)).Id;
}

TermId Terms::get(Term New) {
  FoldingSetNodeID ID;
  New.Profile(ID);
  void *Place = nullptr;
  if (Term *Old = Unique.FindNodeOrInsertPos(ID, Place))
    return Old->Id;
  TermId Id = add(std::move(New));
  Unique.InsertNode(&Storage.back(), Place);
  return Id;
}

TermId Terms::getGiven(Value *V) {
  if (auto Known = Givens.find(V); Known != Givens.end())
    return Known->second;
  Value *Base = V;
  APInt Distance(64, 0);
  if (isa<ConstantExpr>(V) && V->getType()->isPointerTy())
    std::tie(Base, Distance) = splitAddress(V, DL, /*AllowNonInbounds=*/true);
  auto *Expression = dyn_cast<ConstantExpr>(V);
  TermId Id;
  if (Base != V)
    Id = getOffset(getGiven(Base), Distance.getSExtValue());
  else if (Expression && Expression->getOpcode() == Instruction::PtrToInt &&
           V->getType()->isIntegerTy())
    Id = getCast(Instruction::PtrToInt, getGiven(Expression->getOperand(0)),
                 V->getType());
  else if (Expression && Instruction::isBinaryOp(Expression->getOpcode()) &&
           V->getType()->isIntegerTy()) {
    TermId Left = getGiven(Expression->getOperand(0));
    Id = getBinary(Expression->getOpcode(), Left,
                   getGiven(Expression->getOperand(1)));
  } else
    Id = add({Term::Given, V->getType(), {}, 0, V});
  return Givens[V] = Id;
}

ConstantInt *Terms::getInteger(TermId T) const {
  const Term &Found = (*this)[T];
  return Found.Kind == Term::Given && Found.Ty->isIntegerTy()
             ? dyn_cast<ConstantInt>(Found.Origin)
             : nullptr;
}

TermId Terms::getInteger(Type *Ty, int64_t Value) {
  return getGiven(ConstantInt::get(
      Ty, APInt(64, Value).sextOrTrunc(Ty->getIntegerBitWidth())));
}

std::pair<TermId, int64_t> Terms::split(TermId T) const {
  const Term &Found = (*this)[T];
  if (Found.Kind == Term::Offset)
    return {Found.Operands[0], Found.Number};
  return {T, 0};
}

bool Terms::isConstant(TermId T) const {
  const Term &Base = (*this)[split(T).first];
  if (Base.is(Instruction::PtrToInt))
    return isConstant(Base.Operands[0]);
  return Base.Kind == Term::Given && isa<Constant>(Base.Origin);
}

TermId Terms::getOffset(TermId Base, int64_t Distance) {
  Type *Ty = (*this)[Base].Ty;
  if (ConstantInt *Known = getInteger(Base))
    return getInteger(Ty, Known->getZExtValue() + Distance);
  auto [Inner, Earlier] = split(Base);
  unsigned Width = Ty->isPointerTy() ? DL.getIndexTypeSizeInBits(Ty)
                                     : Ty->getIntegerBitWidth();
  Distance = SignExtend64(uint64_t(Earlier) + Distance, Width);
  return Distance ? get({Term::Offset, Ty, Inner, Distance}) : Inner;
}

TermId Terms::getElement(TermId Base, TermId Index, int64_t Scale) {
  Type *Ty = (*this)[Base].Ty;
  Type *IndexTy = DL.getIndexType(Ty);
  unsigned Width = (*this)[Index].Ty->getIntegerBitWidth();
  if (Width != IndexTy->getIntegerBitWidth())
    Index = getCast(Width < IndexTy->getIntegerBitWidth() ? Instruction::SExt
                                                          : Instruction::Trunc,
                    Index, IndexTy);
  if (ConstantInt *Known = getInteger(Index))
    return getOffset(Base, Known->getZExtValue() * Scale);
  auto [Start, Distance] = split(Base);
  auto [Variable, Rows] = split(Index);
  return getOffset(get({Term::Element, Ty, {Start, Variable}, Scale}),
                   Distance + uint64_t(Rows) * Scale);
}

TermId Terms::getBinary(unsigned Opcode, TermId Left, TermId Right) {
  if (Instruction::isCommutative(Opcode) && getInteger(Left))
    std::swap(Left, Right);
  Type *Ty = (*this)[Left].Ty;
  ConstantInt *First = getInteger(Left), *Second = getInteger(Right);
  if (First && Second) {
    Constant *Folded = ConstantFoldBinaryOpOperands(Opcode, First, Second, DL);
    // A division by zero traps, and must be left to do so.
    bool Traps = Instruction::isIntDivRem(Opcode) &&
                 !isa_and_nonnull<ConstantInt>(Folded);
    return Folded && !Traps ? getGiven(Folded) : Stuck;
  }
  if (Second && Second == ConstantExpr::getBinOpIdentity(
                              Opcode, Ty, /*AllowRHSConstant=*/true))
    return Left;
  if (Second && Second == ConstantExpr::getBinOpAbsorber(Opcode, Ty))
    return Right;

  if (Ty->getIntegerBitWidth() <= 64 && !Ty->isIntegerTy(1)) {
    if (Second && Opcode == Instruction::Add)
      return getOffset(Left, Second->getZExtValue());
    if (Second && Opcode == Instruction::Sub)
      return getOffset(Left, -Second->getZExtValue());
    if (Opcode == Instruction::Sub && split(Left).first == split(Right).first)
      return getInteger(Ty, uint64_t(split(Left).second) - split(Right).second);
    // That is how LLVM writes the distance from a table.
    auto [Negated, Added] = split(Right);
    if (const Term &T = (*this)[Negated]; Opcode == Instruction::Add &&
                                          T.is(Instruction::Sub) &&
                                          getInteger(T.Operands[0]))
      return getOffset(getBinary(Instruction::Sub, Left, T.Operands[1]),
                       getInteger(T.Operands[0])->getZExtValue() + Added);
  }
  return get({Term::Operation, Ty, {Left, Right}, Opcode});
}

TermId Terms::getCast(unsigned Opcode, TermId Source, Type *Ty) {
  const Term &From = (*this)[Source];
  if (From.Kind == Term::Given && isa<ConstantData>(From.Origin))
    if (Constant *Folded = ConstantFoldCastOperand(
            Opcode, cast<Constant>(From.Origin), Ty, DL))
      return getGiven(Folded);
  // LLVM spells the test of the lowest bit in both ways.
  if (Opcode == Instruction::Trunc && Ty->isIntegerTy(1)) {
    TermId Bit = getBinary(Instruction::And, Source, getInteger(From.Ty, 1));
    return getCompare(CmpInst::ICMP_NE, Bit, getInteger(From.Ty, 0));
  }
  if (Opcode == Instruction::PtrToInt && From.Kind == Term::Offset &&
      Ty->getIntegerBitWidth() <= DL.getIndexTypeSizeInBits(From.Ty))
    return getOffset(getCast(Opcode, From.Operands[0], Ty), From.Number);
  if (const Term &Base = (*this)[split(Source).first];
      Opcode == Instruction::Trunc && Base.is(Instruction::PtrToInt) &&
      From.Ty->getIntegerBitWidth() <= 64)
    return getOffset(getCast(Instruction::PtrToInt, Base.Operands[0], Ty),
                     split(Source).second);
  return get({Term::Operation, Ty, Source, Opcode});
}

std::optional<bool> Terms::compareAddresses(CmpInst::Predicate Predicate,
                                            TermId Left, TermId Right) const {
  auto [LeftBase, LeftOffset] = split(Left);
  auto [RightBase, RightOffset] = split(Right);
  if (LeftBase == RightBase && ICmpInst::isEquality(Predicate))
    return (LeftOffset == RightOffset) == (Predicate == CmpInst::ICMP_EQ);

  // An object does not wrap around, and is not at address 0.
  const Term &Base = (*this)[LeftBase];
  auto *Object = dyn_cast_or_null<GlobalVariable>(
      Base.Kind == Term::Given ? Base.Origin : nullptr);
  if (!Object || !Object->hasDefinitiveInitializer() ||
      Object->getAddressSpace())
    return std::nullopt;
  uint64_t Size = DL.getTypeAllocSize(Object->getValueType());
  if (uint64_t(LeftOffset) > Size || ICmpInst::isSigned(Predicate))
    return std::nullopt;
  if (LeftBase == RightBase && uint64_t(RightOffset) <= Size)
    return ICmpInst::compare(APInt(64, LeftOffset), APInt(64, RightOffset),
                             Predicate);
  const Term &Other = (*this)[Right];
  if (Other.Kind == Term::Given && isa<ConstantPointerNull>(Other.Origin))
    return ICmpInst::compare(APInt(1, 1), APInt(1, 0), Predicate);
  return std::nullopt;
}

TermId Terms::getCompare(CmpInst::Predicate Predicate, TermId Left,
                         TermId Right) {
  auto IsData = [&](TermId T) {
    return (*this)[T].Kind == Term::Given &&
           isa<ConstantData>((*this)[T].Origin);
  };
  if ((isConstant(Left) && !isConstant(Right)) || IsData(Left)) {
    std::swap(Left, Right);
    Predicate = CmpInst::getSwappedPredicate(Predicate);
  }
  ConstantInt *First = getInteger(Left), *Second = getInteger(Right);
  std::optional<bool> Known =
      First && Second
          ? ICmpInst::compare(First->getValue(), Second->getValue(), Predicate)
          : compareAddresses(Predicate, Left, Right);
  if (Known)
    return *Known ? AllKeys : NoKeys;
  return get({Term::Compare, (*this)[AllKeys].Ty, {Left, Right}, Predicate});
}

TermId Terms::getSelect(TermId If, TermId Then, TermId Else) {
  assert((*this)[Then].Ty == (*this)[Else].Ty && "a choice of two types");
  if (If == NoKeys)
    return Else;
  if (If == AllKeys || Then == Else)
    return Then;
  if (Then == AllKeys && Else == NoKeys)
    return If;
  return get({Term::Select, (*this)[Then].Ty, {If, Then, Else}});
}
