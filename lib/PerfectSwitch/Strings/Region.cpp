//===- Region.cpp - Where chains may begin and lead -----------------------===//

#include "Strings/Region.h"
#include "Strings/Interpreter.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

Region::Region(Function &F, ArrayRef<CallBase *> Sites,
               const ComparisonIndex &Index)
    : Sites(Sites), Index(Index), Dominators(F), Loops(Dominators) {
  for (const BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Order.try_emplace(Block, Order.size());
  for (const CallBase *Site : Sites)
    LoopsWithSites.insert(Loops.getLoopFor(Site->getParent()));
}

/// Adds the roots in \p Block, the last first. Returns whether a chain may also
/// come through the whole block.
static bool addRoots(BasicBlock &Block, const ComparisonIndex &Index,
                     SmallVectorImpl<Instruction *> &Roots) {
  if (isa<BranchInst, SwitchInst>(Block.back()))
    Roots.push_back(&Block.back());
  for (Instruction &I : reverse(Block)) {
    if (Interpreter::isIgnorable(I) ||
        (!I.mayWriteToMemory() && !isa<InvokeInst>(I)))
      continue;
    // Only running such a call shows that it writes nothing, and then it must
    // be inside the chain, since nothing else would delete it.
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || (!Index.isWrapper(Call->getCalledFunction()) &&
                  getRoutineByName(*Call) == Routine::None))
      return false;
    Roots.push_back(Call);
  }
  return true;
}

SmallVector<Instruction *> Region::findRoots() const {
  SmallVector<Instruction *> Roots;
  SmallPtrSet<BasicBlock *, 32> Seen;
  for (CallBase *Site : Sites) {
    const DomTreeNode *Node = Dominators.getNode(Site->getParent());
    while (Node && Seen.insert(Node->getBlock()).second &&
           addRoots(*Node->getBlock(), Index, Roots))
      Node = Node->getIDom();
  }
  sort(Roots, [&](const Instruction *A, const Instruction *B) {
    if (A->getParent() == B->getParent())
      return A->comesBefore(B);
    return Order.lookup(A->getParent()) < Order.lookup(B->getParent());
  });
  return Roots;
}

bool Region::isInInnerLoop(const BasicBlock *Block,
                           const BasicBlock *Root) const {
  const Loop *Around = Loops.getLoopFor(Block);
  return Around && !Around->contains(Root);
}

bool Region::mayFollow(const BasicBlock *From, const BasicBlock *To,
                       const BasicBlock *Root) const {
  if (!Dominators.properlyDominates(Root, To))
    return false;
  if (isInInnerLoop(To, Root) && !LoopsWithSites.contains(Loops.getLoopFor(To)))
    return false;
  return Order.lookup(To) > Order.lookup(From) ||
         Dominators.dominates(To, From);
}
