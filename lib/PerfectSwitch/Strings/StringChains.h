//===- StringChains.h - Hashing chains of string compares -------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_STRINGCHAINS_H
#define PERFECTSWITCH_STRINGS_STRINGCHAINS_H

#include "PerfectSwitch/Options.h"
#include "llvm/IR/PassManager.h"

namespace perfectswitch {

/// Turns tests of one string against literals into a lookup and a dense switch.
/// Returns whether it changed anything. If \p IsLast, nothing else will look at
/// the code, so this also makes tables of such switches and reports refusals.
bool rewriteStringChains(llvm::Module &M, llvm::ModuleAnalysisManager &MAM,
                         const Options &Opts, bool IsLast);

/// Does that early enough for LLVM to finish the switch. PerfectSwitchPass
/// looks at what is left once more.
class StringChainPass : public llvm::PassInfoMixin<StringChainPass> {
public:
  explicit StringChainPass(Options Opts) : Opts(Opts) {}

  static llvm::StringRef name() { return "perfect-switch-strings"; }
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  Options Opts;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_STRINGS_STRINGCHAINS_H
