//===- Drafter.cpp - Terms as instructions --------------------------------===//

#include "Explore/Drafter.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

static bool isBinding(const Terms &Pool, TermId Condition) {
  return Pool[Condition].Kind == Term::Compare &&
         Pool[Pool[Condition].Operands[0]].Kind == Term::Given;
}

Drafter::Drafter(Machine &M, Partition &P) : M(M), P(P) {
  P.Root = M.From.Root;
  P.Toward = M.From.Toward;
  P.Draft.reset(BasicBlock::Create(P.Root->getContext()));
  P.Reused.assign(M.Before.Parts.begin(), M.Before.Parts.end());
  // The others may read memory that is only there if the bindings hold.
  for (bool Bindings : {true, false})
    for (TermId Condition : M.W.Key.Assumptions)
      if (isBinding(M.W.Pool, Condition) == Bindings)
        P.Assumptions.push_back(get(Condition));
}

Instruction *Drafter::append(Instruction *I) {
  I->insertInto(P.Draft.get(), P.Draft->end());
  return I;
}

Value *Drafter::create(const Term &T, ArrayRef<Value *> Operands) {
  Type *ByteTy = Type::getInt8Ty(T.Ty->getContext());
  switch (T.Kind) {
  case Term::Offset:
    if (!T.Ty->isPointerTy())
      return append(BinaryOperator::CreateAdd(
          Operands[0], ConstantInt::getSigned(T.Ty, T.Number)));
    return append(GetElementPtrInst::Create(
        ByteTy, Operands[0],
        ConstantInt::getSigned(M.W.Pool.DL.getIndexType(T.Ty), T.Number)));
  case Term::Element:
    return append(GetElementPtrInst::Create(ArrayType::get(ByteTy, T.Number),
                                            Operands[0], Operands[1]));
  case Term::Load:
    return append(
        new LoadInst(T.Ty, Operands[0], "", /*isVolatile=*/false, Align(1)));
  case Term::Operation:
    if (Operands.size() == 1)
      return append(
          CastInst::Create(Instruction::CastOps(T.Number), Operands[0], T.Ty));
    return append(BinaryOperator::Create(Instruction::BinaryOps(T.Number),
                                         Operands[0], Operands[1]));
  case Term::Compare:
    return append(
        new ICmpInst(CmpInst::Predicate(T.Number), Operands[0], Operands[1]));
  case Term::Select: {
    // The old code may not have looked at the condition, or have frozen it.
    Value *&If = Frozen[T.Operands[0]];
    if (!If)
      If = isa<Argument>(Operands[0]) &&
                   isGuaranteedNotToBeUndefOrPoison(Operands[0])
               ? Operands[0]
               : append(new FreezeInst(Operands[0]));
    if (T.Operands[1] == AllKeys && T.Operands[2] == NoKeys)
      return If;
    return append(SelectInst::Create(If, Operands[1], Operands[2]));
  }
  case Term::Like: {
    if (auto *Extract = dyn_cast<ExtractValueInst>(T.Origin))
      return append(
          ExtractValueInst::Create(Operands[0], Extract->getIndices()));
    if (auto *Insert = dyn_cast<InsertValueInst>(T.Origin))
      return append(InsertValueInst::Create(Operands[0], Operands[1],
                                            Insert->getIndices()));
    // A literal is still the array of its bytes, and so of another type.
    CallBase &Old = *T.getCall();
    SmallVector<Value *, 3> Blanks;
    for (Type *Parameter : Old.getFunctionType()->params())
      Blanks.push_back(PoisonValue::get(Parameter));
    CallInst *Call = CallInst::Create(Old.getCalledFunction(), Blanks);
    Call->setCallingConv(Old.getCallingConv());
    for (auto [Number, Operand] : enumerate(Operands))
      Call->setArgOperand(Number, Operand);
    return append(Call);
  }
  default:
    llvm_unreachable("the term cannot be computed again");
  }
}

Value *Drafter::get(TermId Id) {
  const Term &T = M.W.Pool[Id];
  if (T.Kind == Term::Given)
    return T.Origin;
  if (Constant *Fixed = toConstant(M.W.Pool, Id))
    return Fixed;
  if (Value *Earlier = M.Before.findComputed(Id))
    return Earlier;
  if (Value *Known = Drafted.lookup(Id))
    return Known;
  SmallVector<Value *, 3> Operands;
  for (TermId Operand : T.Operands)
    Operands.push_back(get(Operand));
  Value *Result = create(T, Operands);
  return Drafted[Id] = Result;
}
