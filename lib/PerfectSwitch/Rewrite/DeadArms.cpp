//===- DeadArms.cpp - Removes the bypassed blocks -------------------------===//

#include "Rewrite/DeadArms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

using BlockSet = SetVector<BasicBlock *>;

/// Erases the terminators of \p Blocks and returns their other successors.
static BlockSet detach(const BlockSet &Blocks) {
  BlockSet Successors;
  for (BasicBlock *BB : Blocks) {
    Successors.insert(succ_begin(BB), succ_end(BB));
    Instruction *Terminator = BB->getTerminator();
    if (!Terminator->use_empty())
      Terminator->replaceAllUsesWith(PoisonValue::get(Terminator->getType()));
    Terminator->eraseFromParent();
  }
  for (BasicBlock *Successor : Successors)
    for (PHINode &Phi : Successor->phis())
      Phi.removeIncomingValueIf(
          [&](unsigned I) { return Blocks.contains(Phi.getIncomingBlock(I)); },
          /*DeletePHIIfEmpty=*/false);
  Successors.remove_if([&](BasicBlock *BB) { return Blocks.contains(BB); });
  return Successors;
}

void perfectswitch::eraseTerminator(BasicBlock &BB) {
  BlockSet Only;
  Only.insert(&BB);
  detach(Only);
}

void perfectswitch::deleteDeadArms(ArrayRef<BasicBlock *> Blocks) {
  SetVector<AllocaInst *> Slots;
  for (BlockSet Dead(Blocks.begin(), Blocks.end()); !Dead.empty();) {
    Dead.remove_if([](BasicBlock *BB) { return !pred_empty(BB); });
    for (BasicBlock *BB : Dead)
      for (Instruction &I : *BB)
        for (Value *Operand : I.operand_values())
          if (auto *Slot = dyn_cast<AllocaInst>(Operand);
              Slot && Slot->isStaticAlloca())
            Slots.insert(Slot);

    // Debug records that outlive their terminator are filed under the block's
    // address, and would pass to the next block that is allocated there.
    for (BasicBlock *BB : Dead)
      BB->getTerminator()->dropDbgRecords();
    BlockSet Next = detach(Dead);
    for (BasicBlock *BB : Dead) {
      for (Instruction &I : *BB)
        if (!I.use_empty())
          I.replaceAllUsesWith(PoisonValue::get(I.getType()));
      BB->eraseFromParent();
    }
    Dead = std::move(Next);
  }
  // An unused slot would still take room in the frame.
  for (AllocaInst *Slot : Slots)
    if (Slot->use_empty())
      Slot->eraseFromParent();
}
