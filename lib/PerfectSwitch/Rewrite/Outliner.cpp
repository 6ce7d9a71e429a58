//===- Outliner.cpp - One function for many copies of a loop --------------===//

#include "Rewrite/Outliner.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/CodeExtractor.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;
using namespace perfectswitch;

void Outliner::outline(Loop &L, FunctionAnalysisManager &FAM) {
  Function &F = *L.getHeader()->getParent();
  auto &Dominators = FAM.getResult<DominatorTreeAnalysis>(F);
  auto &Loops = FAM.getResult<LoopAnalysis>(F);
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
  CodeExtractor Extractor(Blocks);
  Function *New = Extractor.extractCodeRegion(CodeExtractorAnalysisCache(F));
  if (!New)
    return;
  // Each copy has scopes and loop marks of its own.
  for (Instruction &I : instructions(New))
    I.dropUnknownNonDebugMetadata(I.getContext().getMDKindID("perfect.switch"));

  auto &Alike = Shared[StructuralHash(*New)];
  for (Function *Old : Alike)
    if (FunctionComparator(Old, New, &Numbers).compare() == 0) {
      New->replaceAllUsesWith(Old);
      New->eraseFromParent();
      return;
    }
  New->setName("perfect.switch.search");
  Alike.push_back(New);
  Made.insert(New);
}
