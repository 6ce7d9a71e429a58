//===- ImportedBodies.cpp - Helpers that another file emits ---------------===//

#include "Explore/ImportedBodies.h"
#include "Clone.h"
#include "Instrumentation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

/// Twice what ThinLTO imports by default, for what the link inlines into it.
static constexpr unsigned MaxBodySize = 200;
/// The functions kept for one helper: itself, and what it calls.
static constexpr unsigned MaxFamilySize = 8;
/// A row of a table of tables is two loads away.
static constexpr unsigned MaxLoads = 2;
static constexpr StringLiteral Suffix = ".perfect.switch.body";

static bool isCopy(const Function &F) { return F.getName().ends_with(Suffix); }

static bool isImported(const Function &F) {
  return F.hasAvailableExternallyLinkage() && !isCopy(F);
}

static bool comesFromTable(const Value *V, unsigned Loads = 0) {
  if (!V->getType()->isPointerTy())
    return false;
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(V, Objects);
  return any_of(Objects, [&](const Value *Object) {
    if (const auto *Load = dyn_cast<LoadInst>(Object))
      return Loads != MaxLoads &&
             comesFromTable(Load->getPointerOperand(), Loads + 1);
    const auto *GV = dyn_cast<GlobalVariable>(Object);
    return GV && !GV->isDeclarationForLinker() &&
           (GV->isConstant() || GV->hasLocalLinkage());
  });
}

static bool isHandedTable(const Function &F) {
  return any_of(F.users(), [&](const User *U) {
    const auto *Call = dyn_cast<CallBase>(U);
    return Call && Call->getCalledFunction() == &F &&
           !Call->getCaller()->isDeclarationForLinker() &&
           any_of(Call->args(),
                  [](const Value *Arg) { return comesFromTable(Arg); });
  });
}

/// A callback, or an imported callee, is judged by its own body.
static bool writesMemory(const Instruction &I) {
  if (const auto *Store = dyn_cast<StoreInst>(&I))
    return !isa<AllocaInst>(getUnderlyingObject(Store->getPointerOperand()));
  if (const auto *Call = dyn_cast<CallBase>(&I)) {
    const Function *Callee = Call->getCalledFunction();
    if (Call->doesNotReturn() || isAssumeLikeIntrinsic(Call) ||
        isa<Argument>(Call->getCalledOperand()) ||
        (Callee && isImported(*Callee)))
      return false;
  }
  return I.mayWriteToMemory();
}

/// One more use of a static function or variable could change what LLVM
/// deduces about it.
static bool namesStatic(const Value *V) {
  if (const auto *GV = dyn_cast<GlobalValue>(V)) {
    const auto *Variable = dyn_cast<GlobalVariable>(GV);
    return GV->hasLocalLinkage() && !(Variable && Variable->isConstant());
  }
  return isa<Constant>(V) &&
         any_of(cast<Constant>(V)->operand_values(), namesStatic);
}

/// \p Helper and the imported functions that it calls, if all are small and
/// only read; otherwise none.
static SmallVector<Function *, 2> findFamily(Function &Helper) {
  SmallSetVector<Function *, 2> Family;
  Family.insert(&Helper);
  for (unsigned Next = 0; Next != Family.size(); ++Next) {
    unsigned Size = 0;
    for (Instruction &I : instructions(*Family[Next])) {
      if (++Size > MaxBodySize || writesMemory(I) ||
          I.getParent()->hasAddressTaken() ||
          any_of(I.operand_values(), namesStatic))
        return {};
      for (Value *Operand : I.operand_values())
        if (auto *F = dyn_cast<Function>(Operand); F && isImported(*F))
          Family.insert(F);
    }
    if (Family.size() > MaxFamilySize)
      return {};
  }
  return Family.takeVector();
}

static void copyBody(Function &F) {
  Function *Copy = cloneLocally(F, Suffix);
  for (Attribute::AttrKind Kind :
       {Attribute::MinSize, Attribute::OptimizeForDebugging,
        Attribute::OptimizeForSize})
    Copy->removeFnAttr(Kind);
  Copy->addFnAttr(Attribute::OptimizeNone);
  Copy->addFnAttr(Attribute::NoProfile);
}

PreservedAnalyses KeepBodiesPass::run(Module &M, ModuleAnalysisManager &) {
  SmallSetVector<Function *, 8> Kept;
  for (Function &F : M)
    if (isImported(F) && isHandedTable(F))
      Kept.set_union(findFamily(F));
  if (Kept.empty() || findInstrumentation(M))
    return PreservedAnalyses::all();
  for (Function *F : Kept)
    copyBody(*F);
  return PreservedAnalyses::none();
}

PreservedAnalyses HideBodiesPass::run(Module &M, ModuleAnalysisManager &) {
  for (Function &F : make_filter_range(M, isCopy))
    F.setLinkage(GlobalValue::AvailableExternallyLinkage);
  return PreservedAnalyses::all();
}

const Function *perfectswitch::findImportedBody(const Function &Declaration) {
  return Declaration.getParent()->getFunction(
      (Declaration.getName() + Suffix).str());
}

bool perfectswitch::dropImportedBodies(Module &M) {
  bool HasDropped = false;
  for (Function &F : make_early_inc_range(M))
    if (isCopy(F)) {
      F.eraseFromParent();
      HasDropped = true;
    }
  return HasDropped;
}
