//===- Feedback.cpp - Lookups that wait for themselves --------------------===//

#include "Plan/Feedback.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/GlobalVariable.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t MaxTraced = 64;

bool perfectswitch::feedsItself(const BasicBlock &Site, const Value *Key,
                                const LoopInfo &Loops) {
  const Loop *L = Loops.getLoopFor(&Site);
  if (!L)
    return false;
  // Traces the key back, through values and the branches that choose among
  // them.
  SmallSetVector<const Value *, 16> Sources;
  Sources.insert(Key);
  bool IsChosen = false;
  for (size_t Next = 0; Next != Sources.size(); ++Next) {
    const auto *I = dyn_cast<Instruction>(Sources[Next]);
    if (!I || (I->getParent()->getParent() && !L->contains(I)))
      continue;
    const auto *Load = dyn_cast<LoadInst>(I);
    const auto *Table = dyn_cast_or_null<GlobalVariable>(
        Load ? Load->getPointerOperand()->stripInBoundsOffsets() : nullptr);
    if (Next > MaxTraced ||
        (I->mayReadOrWriteMemory() && !(Table && Table->isConstant())))
      return false;
    for (const Value *Operand : I->operand_values())
      if (!isa<Constant>(Operand))
        Sources.insert(Operand);
    const auto *Phi = dyn_cast<PHINode>(I);
    if (!Phi || (Phi->getParent() == L->getHeader() &&
                 Phi->getNumIncomingValues() == 2)) {
      // A counter brings new keys of its own.
      if (Phi && any_of(Phi->incoming_values(), [&](const Value *V) {
            return isa<BinaryOperator>(V) &&
                   is_contained(cast<User>(V)->operands(), Phi);
          }))
        return false;
      continue;
    }
    if (std::exchange(IsChosen, true))
      continue;
    for (const BasicBlock *BB : L->blocks()) {
      const Instruction *Branch = BB->getTerminator();
      bool OnlyLeaves = Branch->getNumSuccessors() == 2 &&
                        Loops.getLoopFor(BB) == L && L->isLoopExiting(BB);
      if (Branch->getNumSuccessors() > 1 && !OnlyLeaves)
        Sources.insert(isa<InvokeInst>(Branch) ? Branch
                                               : Branch->getOperand(0));
    }
  }
  return IsChosen;
}
