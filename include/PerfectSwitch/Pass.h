//===- Pass.h - The pass, for compilers that embed it -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_PASS_H
#define PERFECTSWITCH_PASS_H

#include "PerfectSwitch/Options.h"
#include "llvm/IR/PassManager.h"
#include <functional>

namespace llvm {
class PassBuilder;
} // namespace llvm

namespace perfectswitch {

/// Rewrites switches as perfect hashes. It is a module pass so that copies of
/// one switch share a search and its tables.
class PerfectSwitchPass : public llvm::PassInfoMixin<PerfectSwitchPass> {
public:
  explicit PerfectSwitchPass(Options Opts = {}) : Opts(Opts) {}

  static llvm::StringRef name() { return "perfect-switch"; }
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &MAM);
  void printPipeline(llvm::raw_ostream &OS,
                     llvm::function_ref<llvm::StringRef(llvm::StringRef)>);

private:
  Options Opts;
};

/// Adds the passes to \p PB's default pipelines and to its pipeline parser.
/// \p GetOptions is asked whenever a pipeline is built; pass parameters apply
/// on top of its answer.
void registerPasses(llvm::PassBuilder &PB,
                    const std::function<llvm::Expected<Options>()> &GetOptions);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PASS_H
