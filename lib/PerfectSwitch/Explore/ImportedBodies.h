//===- ImportedBodies.h - Helpers that another file emits -------*- C++ -*-===//
//
// LLVM drops each available_externally body, such as ThinLTO imports, before
// the rewrite runs. Copies of those that may search a table are kept until
// then. Nothing refers to a copy, and it is optnone, so other passes neither
// heed it nor spend time on it.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_EXPLORE_IMPORTEDBODIES_H
#define PERFECTSWITCH_EXPLORE_IMPORTEDBODIES_H

#include "llvm/IR/PassManager.h"

namespace perfectswitch {

/// Makes the copies. They are local, so that they outlast the originals.
struct KeepBodiesPass : llvm::PassInfoMixin<KeepBodiesPass> {
  static llvm::StringRef name() { return "perfect-switch-keep-bodies"; }
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Makes the copies available_externally once the originals are gone, so that
/// nothing instruments, rewrites or emits them.
struct HideBodiesPass : llvm::PassInfoMixin<HideBodiesPass> {
  static llvm::StringRef name() { return "perfect-switch-hide-bodies"; }
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// The body that \p Declaration had, if it was kept. Calls in it go to
/// declarations, whose bodies are found the same way.
const llvm::Function *findImportedBody(const llvm::Function &Declaration);

/// Erases the copies, and tells whether there were any.
bool dropImportedBodies(llvm::Module &M);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_IMPORTEDBODIES_H
