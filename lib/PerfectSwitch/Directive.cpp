//===- Directive.cpp - Per-function control from source -------------------===//

#include "Directive.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

static constexpr StringLiteral AttributeName = "perfect-switch";
/// In the order of Directive.
static constexpr StringLiteral Spellings[] = {"", "force", "forbid", "done"};

static Directive parseDirective(StringRef Spelling) {
  const StringLiteral *Found = find(Spellings, Spelling);
  return Found == std::end(Spellings) ? Directive::None
                                      : Directive(Found - Spellings);
}

Directive perfectswitch::getDirective(const Instruction &I) {
  const MDNode *Mark = I.getMetadata(OwnName);
  if (Mark && Mark->getNumOperands() == 1)
    if (const auto *Spelling = dyn_cast_or_null<MDString>(Mark->getOperand(0)))
      return parseDirective(Spelling->getString());
  return parseDirective(
      I.getFunction()->getFnAttribute(AttributeName).getValueAsString());
}

void perfectswitch::setDirective(Instruction &I, Directive D) {
  LLVMContext &Ctx = I.getContext();
  MDString *Spelling = MDString::get(Ctx, Spellings[static_cast<unsigned>(D)]);
  I.setMetadata(OwnName, MDNode::get(Ctx, Spelling));
}

bool perfectswitch::isDone(const Instruction &I) {
  return I.hasMetadataOtherThanDebugLoc() && getDirective(I) == Directive::Done;
}

bool perfectswitch::isOwn(const GlobalValue &Global) {
  return Global.getName().starts_with(OwnName);
}

/// Returns whether \p Annotation, a (subject, text, ...) tuple, is ours.
static bool lowerAnnotation(Constant &Annotation) {
  if (Annotation.getNumOperands() < 2)
    return false;
  auto *F = dyn_cast<Function>(Annotation.getOperand(0)->stripPointerCasts());
  StringRef Text;
  if (!F || !getConstantStringInfo(Annotation.getOperand(1), Text))
    return false;
  auto [Name, Spelling] = Text.split('=');
  if (Name != AttributeName || parseDirective(Spelling) == Directive::None)
    return false;
  F->addFnAttr(AttributeName, Spelling);
  return true;
}

bool perfectswitch::lowerAnnotations(Module &M) {
  GlobalVariable *Old = M.getNamedGlobal("llvm.global.annotations");
  if (!Old || !Old->hasInitializer() || !Old->use_empty())
    return false;
  auto *Annotations = dyn_cast<ConstantArray>(Old->getInitializer());
  if (!Annotations)
    return false;

  SmallVector<Constant *> Kept;
  for (Value *Annotation : Annotations->operand_values())
    if (!lowerAnnotation(*cast<Constant>(Annotation)))
      Kept.push_back(cast<Constant>(Annotation));
  if (Kept.size() == Annotations->getNumOperands())
    return false;

  if (!Kept.empty()) {
    auto *Ty = ArrayType::get(Kept.front()->getType(), Kept.size());
    auto *New = new GlobalVariable(M, Ty, Old->isConstant(), Old->getLinkage(),
                                   ConstantArray::get(Ty, Kept));
    New->copyAttributesFrom(Old);
    New->takeName(Old);
  }
  Old->eraseFromParent();
  return true;
}

PreservedAnalyses LowerAnnotationsPass::run(Module &M,
                                            ModuleAnalysisManager &) {
  return lowerAnnotations(M) ? PreservedAnalyses::none()
                             : PreservedAnalyses::all();
}

PreservedAnalyses MarkSwitchesPass::run(Function &F,
                                        FunctionAnalysisManager &) {
  if (F.hasFnAttribute(AttributeName))
    for (BasicBlock &BB : F)
      if (Instruction *I = BB.getTerminator(); I->getNumSuccessors() > 1)
        setDirective(*I, getDirective(*I));
  return PreservedAnalyses::all();
}
