//===- Faults.cpp - Plant mistakes in the pass's output -------------------===//

#include "Instrument.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace switchdiff;

GlobalVariable *switchdiff::getTable(Value *Pointer) {
  auto *Global = dyn_cast<GlobalVariable>(getUnderlyingObject(Pointer));
  return Global && Global->getName().starts_with("perfect.switch.table")
             ? Global
             : nullptr;
}

static GlobalVariable *getTableReadBy(Value *V) {
  if (auto *Cast = dyn_cast<CastInst>(V))
    V = Cast->getOperand(0);
  auto *Load = dyn_cast<LoadInst>(V);
  return Load ? getTable(Load->getPointerOperand()) : nullptr;
}

static void dropMissTest(Instruction &I) {
  auto *Compare = dyn_cast<ICmpInst>(&I);
  if (Compare && Compare->isEquality() && any_of(I.operands(), getTableReadBy))
    I.replaceAllUsesWith(
        ConstantInt::getBool(I.getType(), Compare->isTrueWhenEqual()));
}

/// Gives the table that \p I reads the entries that \p Edit leaves.
static void editTable(Instruction &I,
                      function_ref<void(SmallVectorImpl<Constant *> &)> Edit) {
  GlobalVariable *Table = isa<LoadInst>(I) ? getTableReadBy(&I) : nullptr;
  auto *Old =
      Table ? dyn_cast<ConstantDataArray>(Table->getInitializer()) : nullptr;
  if (!Old || !Old->getElementType()->isIntegerTy())
    return;
  SmallVector<Constant *> Entries;
  for (unsigned N = 0; N < Old->getNumElements(); ++N)
    Entries.push_back(Old->getElementAsConstant(N));
  Edit(Entries);
  ArrayType *Ty = ArrayType::get(Old->getElementType(), Entries.size());
  auto *Edited = new GlobalVariable(
      *I.getModule(), Ty, /*isConstant=*/true, Table->getLinkage(),
      ConstantArray::get(Ty, Entries), Table->getName());
  Edited->copyAttributesFrom(Table);
  Table->replaceAllUsesWith(Edited);
}

static void keepLowHalves(SmallVectorImpl<Constant *> &Entries) {
  for (Constant *&Entry : Entries) {
    const APInt &Bits = Entry->getUniqueInteger();
    Entry = ConstantInt::get(Entry->getType(),
                             Bits.getLoBits(Bits.getBitWidth() / 2));
  }
}

static void plantIn(Instruction &I, Fault Kind) {
  switch (Kind) {
  case Fault::None:
    return;
  case Fault::DropMissTest:
    return dropMissTest(I);
  case Fault::NarrowTable:
    return editTable(I, keepLowHalves);
  case Fault::ShortenTable:
    return editTable(I, [](auto &Entries) { Entries.pop_back(); });
  case Fault::LosePhiEntry:
    if (auto *Phi = dyn_cast<PHINode>(&I))
      Phi->removeIncomingValue(0U, /*DeletePHIIfEmpty=*/false);
    return;
  case Fault::ForbidWrapping:
    if (I.getOpcode() == Instruction::Mul)
      I.setHasNoSignedWrap();
    return;
  case Fault::Overalign:
    if (auto *Load = dyn_cast<LoadInst>(&I); Load && getTableReadBy(Load))
      Load->setAlignment(Align(64));
    return;
  }
}

void switchdiff::plantFault(Function &F, Fault Kind) {
  for (Instruction &I : instructions(F))
    plantIn(I, Kind);
}
