//===- Outcomes.cpp - The blocks that lead to a chain's exits -------------===//

#include "Strings/Outcomes.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Transforms/Utils/SSAUpdater.h"

using namespace llvm;
using namespace perfectswitch;
using namespace strings;

/// The original may be in another function, and one term stands for
/// instructions with different flags, so only the bare operation is kept.
static Instruction *cloneBare(const Instruction &I,
                              ArrayRef<Value *> Operands) {
  Instruction *Copy = I.clone();
  for (auto [Number, Operand] : enumerate(Operands))
    Copy->setOperand(Number, Operand);
  Copy->dropPoisonGeneratingFlags();
  Copy->dropUnknownNonDebugMetadata();
  Copy->setDebugLoc({});
  if (auto *Call = dyn_cast<CallInst>(Copy)) {
    Call->setTailCallKind(CallInst::TCK_None);
    Call->setAttributes({});
  }
  return Copy;
}

Value *strings::emitTerm(IRBuilderBase &Builder, const Term *T,
                         const Chain &C) {
  if (T->Kind == Term::Given)
    return T->Origin;
  // A second freeze could choose another value.
  if (Instruction *Earlier = C.Computed.lookup(T);
      isa_and_nonnull<FreezeInst>(Earlier))
    return Earlier;

  SmallVector<Value *, 4> Operands;
  for (const Term *Operand : T->Operands)
    Operands.push_back(emitTerm(Builder, Operand, C));
  if (T->Kind == Term::Load)
    return Builder.CreateAlignedLoad(T->Ty, Operands[0], Align(1));
  if (T->Kind == Term::Operation)
    return Builder.Insert(cloneBare(*T->getOperation(), Operands));
  return Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Operands[0], T->Bytes);
}

std::vector<BasicBlock *> strings::createOutcomeBlocks(const Chain &C) {
  for (const Exit &E : C.Exits)
    if (E.Before && E.Before != C.Root)
      E.Before->getParent()->splitBasicBlock(E.Before, "string.exit");

  BasicBlock *Tests = C.Root->getParent();
  IRBuilder<> Builder(C.Root->getContext());
  Builder.SetCurrentDebugLocation(C.Root->getDebugLoc());
  std::vector<BasicBlock *> Blocks;
  for (const Outcome &O : C.Outcomes) {
    const Exit &E = C.Exits[O.ExitId];
    BasicBlock *To = E.Before ? E.Before->getParent() : E.Block;
    Blocks.push_back(BasicBlock::Create(Tests->getContext(), "string.case",
                                        Tests->getParent(), Tests));
    Builder.SetInsertPoint(Blocks.back());
    for (auto [Phi, Value] : zip(To->phis(), O.Values))
      Phi.addIncoming(emitTerm(Builder, Value, C), Blocks.back());
    Builder.CreateBr(To);
  }
  return Blocks;
}

void strings::repairLiveValues(const Chain &C, ArrayRef<BasicBlock *> Blocks) {
  MapVector<Instruction *, SmallVector<std::pair<BasicBlock *, Value *>>>
      Copies;
  for (auto [O, Block] : zip_equal(C.Outcomes, Blocks)) {
    IRBuilder<> Builder(Block->getTerminator());
    ArrayRef<Instruction *> Live = C.Exits[O.ExitId].Live;
    for (auto [I, T] : zip(Live, ArrayRef(O.Values).take_back(Live.size())))
      Copies[I].emplace_back(Block, emitTerm(Builder, T, C));
  }

  for (auto &[I, Definitions] : Copies) {
    SSAUpdater Updater;
    Updater.Initialize(I->getType(), I->getName());
    Updater.AddAvailableValue(I->getParent(), I);
    for (auto [Block, Copy] : Definitions)
      Updater.AddAvailableValue(Block, Copy);
    SmallVector<Use *> Uses(make_pointer_range(I->uses()));
    for (Use *U : Uses) {
      auto *User = cast<Instruction>(U->getUser());
      if (isa<PHINode>(User) || User->getParent() != I->getParent())
        Updater.RewriteUse(*U);
    }
    Updater.UpdateDebugValues(I);
  }
}
