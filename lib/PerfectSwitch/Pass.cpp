//===- Pass.cpp - Searches first, then the switches that are left ---------===//

#include "PerfectSwitch/Pass.h"
#include "Directive.h"
#include "Drive/Searches.h"
#include "Drive/Switches.h"
#include "Explore/ImportedBodies.h"
#include "llvm/Analysis/GlobalsModRef.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace perfectswitch;

PreservedAnalyses PerfectSwitchPass::run(Module &M,
                                         ModuleAnalysisManager &MAM) {
  bool HasChanged = lowerAnnotations(M);
  Judge J(M, MAM, Opts);
  HasChanged |= rewriteSearches(M, J);
  for (Function &F : M)
    if (!F.isDeclarationForLinker())
      HasChanged |= rewriteSwitches(F, J);
    else if (!F.isDeclaration())
      J.FAM.clear(F, F.getName());
  HasChanged |= dropImportedBodies(M);
  if (!HasChanged)
    return PreservedAnalyses::all();
  // It outlives a pass unless named, and a table may now hold a global's
  // address.
  PreservedAnalyses Preserved = PreservedAnalyses::none();
  Preserved.abandon<GlobalsAA>();
  return Preserved;
}

void PerfectSwitchPass::printPipeline(raw_ostream &OS,
                                      function_ref<StringRef(StringRef)>) {
  OS << name();
  printPassParameters(OS, Opts);
}
