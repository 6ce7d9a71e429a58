//===- Term.cpp - Values in code that writes no memory --------------------===//

#include "Strings/Term.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// Adds what an operation depends on besides its type and operands. Flags that
/// only make poison are left out, and dropped when a term is emitted.
static void profileOperation(const Instruction &I, FoldingSetNodeID &ID) {
  ID.AddInteger(I.getOpcode());
  if (const auto *Compare = dyn_cast<CmpInst>(&I))
    ID.AddInteger(static_cast<unsigned>(Compare->getPredicate()));
  else if (const auto *Address = dyn_cast<GetElementPtrInst>(&I))
    ID.AddPointer(Address->getSourceElementType());
  else if (isa<ExtractValueInst, InsertValueInst>(I))
    ID.AddPointer(&I);
}

/// `a != b ? x : y` is `a == b ? y : x`. One copy of libc++'s size() may come
/// out either way.
static SmallVector<const Term *, 4> getCanonicalOperands(const Term &T) {
  ArrayRef<const Term *> Operands = T.Operands;
  const ICmpInst *Compare =
      isa_and_nonnull<SelectInst>(T.getOperation())
          ? dyn_cast_or_null<ICmpInst>(Operands[0]->getOperation())
          : nullptr;
  if (!Compare || !Compare->isEquality())
    return SmallVector<const Term *, 4>(Operands);
  bool IsEqual = Compare->isTrueWhenEqual();
  return {Operands[0]->Operands[0], Operands[0]->Operands[1],
          Operands[IsEqual ? 1 : 2], Operands[IsEqual ? 2 : 1]};
}

void Term::Profile(FoldingSetNodeID &ID) const {
  ID.AddInteger(static_cast<unsigned>(Kind));
  ID.AddPointer(Ty);
  ID.AddInteger(Bytes);
  if (const Instruction *I = getOperation())
    profileOperation(*I, ID);
  for (const Term *Operand : getCanonicalOperands(*this))
    ID.AddPointer(Operand);
}

const Term *TermPool::intern(Term New) {
  FoldingSetNodeID ID;
  New.Profile(ID);
  void *Position = nullptr;
  if (const Term *Old = Unique.FindNodeOrInsertPos(ID, Position))
    return Old;
  Unique.InsertNode(&Storage.emplace_back(std::move(New)), Position);
  return &Storage.back();
}

const Term *TermPool::getGiven(Value *V) {
  const Term *&Known = Givens[V];
  if (!Known)
    Known = &Storage.emplace_back(Term(Term::Given, V->getType(), V, 0, {}));
  return Known;
}

const Term *TermPool::getOffset(const Term *Address, int64_t Bytes) {
  auto [Base, Earlier] = Address->splitAddress();
  auto Total = static_cast<int64_t>(uint64_t(Earlier) + uint64_t(Bytes));
  return Total ? intern({Term::Offset, Base->Ty, nullptr, Total, Base}) : Base;
}

const Term *TermPool::getLoad(Type *Ty, const Term *Address) {
  return intern({Term::Load, Ty, nullptr, 0, Address});
}

const Term *TermPool::getOperation(Instruction &I,
                                   ArrayRef<const Term *> Operands) {
  return intern({Term::Operation, I.getType(), &I, 0, Operands});
}
