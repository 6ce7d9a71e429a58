//===- TestedRows.cpp - What a loop reads, to test it ---------------------===//

#include "Explore/TestedRows.h"
#include "Explore/Machine.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t MaxAddressParts = 32;

/// A call that cannot be run still counts, to be remarked on.
static bool mayCompare(const CallBase &Call) {
  return mayBeRun(Call) ||
         (Call.getCalledFunction() &&
          Call.getCalledFunction()->isDeclaration() &&
          Call.getType()->isIntegerTy() && Call.arg_size() <= 3 &&
          Call.hasOneUse() && isa<ICmpInst, BranchInst>(Call.user_back()));
}

/// Whether \p Load, or what it points to, soon comes to a compare or a call.
static bool isTested(const Value &Load) {
  // The bytes of a name may go through a loop, and be folded.
  size_t MaxValues = Load.getType()->isPointerTy() ? 24 : 6;
  SmallSetVector<const Value *, 8> Values;
  Values.insert(&Load);
  for (size_t Next = 0; Next != std::min(Values.size(), MaxValues); ++Next) {
    if (Values[Next]->hasNUsesOrMore(16))
      continue;
    for (const User *U : Values[Next]->users()) {
      const auto *Call = dyn_cast<CallBase>(U);
      if (isa<ICmpInst, MinMaxIntrinsic, CmpIntrinsic>(U) ||
          (Call && mayCompare(*Call)))
        return true;
      const auto *Element = dyn_cast<GetElementPtrInst>(U);
      if (isa<CastInst, BinaryOperator, PHINode, FreezeInst, SelectInst,
              LoadInst>(U) ||
          (Element && Load.getType()->isPointerTy() &&
           (Element->getPointerOperand() != Values[Next] ||
            !Element->hasAllConstantIndices())))
        Values.insert(U);
    }
  }
  return false;
}

/// Whether \p Address is that of the class of a character that was just read.
static bool isIndexedByText(const Value *Address) {
  const auto *Element = dyn_cast<GetElementPtrInst>(Address);
  const auto *Index = dyn_cast_or_null<CastInst>(
      Element ? Element->getOperand(Element->getNumOperands() - 1) : nullptr);
  if (!Index || !Index->getSrcTy()->isIntegerTy(8))
    return false;
  auto IsRead = [](const Value *Byte) {
    const auto *Load = dyn_cast<LoadInst>(Byte);
    return Load &&
           !isa<Constant>(getUnderlyingObject(Load->getPointerOperand()));
  };
  const auto *Phi = dyn_cast<PHINode>(Index->getOperand(0));
  return Phi ? any_of(Phi->incoming_values(), IsRead)
             : IsRead(Index->getOperand(0));
}

/// Whether \p V may differ from one turn of \p L to the next. An inner loop
/// that always goes through the same rows is a search of its own.
static bool followsTurns(const Value *V, const Loop &L) {
  SmallSetVector<const Value *, 16> Values;
  Values.insert(V);
  for (size_t Next = 0; Next != Values.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Values[Next]);
    if (!I || !L.contains(I))
      continue;
    if (Values.size() > MaxAddressParts ||
        (isa<PHINode>(I) && I->getParent() == L.getHeader()))
      return true;
    Values.insert(I->value_op_begin(), I->value_op_end());
  }
  return false;
}

SmallVector<Value *> perfectswitch::findTestedAddresses(const Loop &L) {
  SmallVector<Value *> Addresses;
  for (BasicBlock *BB : L.blocks())
    for (Instruction &I : *BB)
      if (isa<LoadInst>(I) ? isTested(I)
                           : isa<CallBase>(I) && mayCompare(cast<CallBase>(I)))
        copy_if(getInputs(I), std::back_inserter(Addresses), [&](Value *V) {
          return V->getType()->isPointerTy() && followsTurns(V, L) &&
                 !isIndexedByText(V);
        });
  return Addresses;
}
