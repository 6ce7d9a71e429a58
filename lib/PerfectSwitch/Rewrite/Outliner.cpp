//===- Outliner.cpp - One function for many copies of a loop --------------===//

#include "Rewrite/Outliner.h"
#include "Describe/Partition.h"
#include "Directive.h"
#include "LibraryCalls.h"
#include "Symbols.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace perfectswitch;

/// The new function inherits these, which is wrong for an interrupt handler's.
static bool isAboutCodeGeneration(Attribute A) {
  if (!A.isStringAttribute())
    return true;
  StringRef Name = A.getKindAsString();
  return Name.starts_with("target-") || Name.starts_with("no-builtin") ||
         Name.starts_with("sign-return-address") || Name.contains("-fp-math") ||
         is_contained({"tune-cpu", "frame-pointer", "no-trapping-math",
                       "stack-protector-buffer-size", "min-legal-vector-width",
                       "probe-stack", "branch-target-enforcement",
                       "use-sample-profile"},
                      Name);
}

/// Some calls ask about the frame that they are made in.
static bool isMovable(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  if (mayChangeKey(I) || isa<AllocaInst>(I))
    return false;
  if (!Call)
    return !I.isTerminator() || isa<BranchInst, SwitchInst>(I);
  if (I.isTerminator() || Call->isInlineAsm() || Call->isConvergent())
    return false;
  return !isa<IntrinsicInst>(I) || isAssumeLikeIntrinsic(&I) ||
         Call->hasFnAttr(Attribute::Speculatable);
}

bool Outliner::canOutline(const Loop &L) {
  const Function &F = *L.getHeader()->getParent();
  return canAddCalls(F) && !F.isPresplitCoroutine() && !isPlacedByUser(F) &&
         all_of(F.getAttributes().getFnAttrs(), isAboutCodeGeneration) &&
         all_of(L.blocks(),
                [](const BasicBlock *BB) { return all_of(*BB, isMovable); });
}

void Outliner::outline(Loop &L, GlobalVariable &Table,
                       FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
  BasicBlock *Entry = L.getLoopPredecessor();
  // Results are stored where they are defined, which must be after the loop.
  formLCSSARecursively(L, Dominators, &Loops, nullptr);
  SmallVector<BasicBlock *> Blocks(L.blocks()), Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    SmallVector<BasicBlock *> Leaving;
    for (BasicBlock *From : predecessors(Exit))
      if (L.contains(From) && !is_contained(Leaving, From))
        Leaving.push_back(From);
    Blocks.push_back(SplitBlockPredecessors(Exit, Leaving, ".exit", &Dominators,
                                            &Loops, nullptr,
                                            /*PreserveLCSSA=*/true));
  }
  // The code after the loop may be in a scope that the loop declares.
  for (BasicBlock *BB : Blocks)
    for (Instruction &I : make_early_inc_range(*BB))
      if (isa<NoAliasScopeDeclInst>(I))
        I.moveBefore(*Entry, Entry->getTerminator()->getIterator());
  // The extractor would walk all the rows, for each copy.
  Constant *Rows = Table.getInitializer();
  Table.setInitializer(Constant::getNullValue(Rows->getType()));
  CodeExtractor Extractor(Blocks);
  Table.setInitializer(Rows);
  Function *New = Extractor.extractCodeRegion(CodeExtractorAnalysisCache(F));
  if (!New)
    return;
  New->removeFnAttr(Attribute::NoRecurse);
  // Each copy has scopes and loop marks of its own.
  for (Instruction &I : instructions(New))
    I.dropUnknownNonDebugMetadata(I.getContext().getMDKindID(OwnName));

  auto &Alike = Shared[StructuralHash(*New)];
  for (Function *Old : Alike)
    if (Old->getFunctionType() == New->getFunctionType() &&
        FunctionComparator(Old, New, &Numbers).compare() == 0) {
      New->replaceAllUsesWith(Old);
      New->eraseFromParent();
      return;
    }
  New->setName("perfect.switch.search");
  Pool.giveOwnSection(*New);
  Alike.push_back(New);
  Made.insert(New);
}
