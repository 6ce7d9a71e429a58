//===- Liveness.cpp - The values needed after a chain ---------------------===//

#include "Explore/Liveness.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace perfectswitch;

/// A phi uses its operand at the end of the incoming block.
static Instruction *getPointOfUse(const Use &U) {
  if (auto *Phi = dyn_cast<PHINode>(U.getUser()))
    return Phi->getIncomingBlock(U)->getTerminator();
  return cast<Instruction>(U.getUser());
}

void Liveness::track(Instruction &I) {
  if (!Tracked.insert(&I).second)
    return;
  SmallVector<BasicBlock *> Pending;
  for (const Use &U : I.uses())
    Pending.push_back(getPointOfUse(U)->getParent());
  while (!Pending.empty()) {
    BasicBlock *Block = Pending.pop_back_val();
    if (Block != I.getParent() && LiveIn[Block].insert(&I))
      append_range(Pending, predecessors(Block));
  }
}

bool Liveness::isLiveOut(Instruction *I, BasicBlock &Block) const {
  return any_of(successors(&Block), [&](BasicBlock *Next) {
    auto Values = LiveIn.find(Next);
    return Values != LiveIn.end() && Values->second.contains(I);
  });
}

SmallVector<Instruction *, 2> Liveness::getLiveAt(BasicBlock &Block,
                                                  Instruction *Before) const {
  SmallVector<Instruction *, 2> Live = LiveIn.lookup(&Block).takeVector();
  if (!Before)
    return Live;

  for (Instruction &I : make_range(Block.begin(), Before->getIterator()))
    if (Tracked.contains(&I))
      Live.push_back(&I);
  erase_if(Live, [&](Instruction *I) {
    return !isLiveOut(I, Block) && none_of(I->uses(), [&](const Use &U) {
      Instruction *Point = getPointOfUse(U);
      return Point->getParent() == &Block && !Point->comesBefore(Before);
    });
  });
  return Live;
}
