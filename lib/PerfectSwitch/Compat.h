//===- Compat.h - Differences between LLVM versions -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_COMPAT_H
#define PERFECTSWITCH_COMPAT_H

#include "llvm/ADT/APInt.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/Value.h"
#include "llvm/Pass.h"
#include "llvm/TargetParser/Triple.h"

#if LLVM_VERSION_MAJOR >= 22
#define PERFECT_SWITCH_PLUGIN_HEADER "llvm/Plugins/PassPlugin.h"
#else
#define PERFECT_SWITCH_PLUGIN_HEADER "llvm/Passes/PassPlugin.h"
#endif

namespace perfectswitch::compat {

/// A triple as TargetRegistry takes it.
inline auto toRegistryTriple(const llvm::Triple &TT) {
#if LLVM_VERSION_MAJOR >= 21
  return TT;
#else
  return TT.str();
#endif
}

/// The class names of the passes in \p MPM, with their parameters.
inline std::string listPasses(llvm::ModulePassManager &MPM) {
  std::string Pipeline;
  llvm::raw_string_ostream OS(Pipeline);
  MPM.printPipeline(OS, [](llvm::StringRef ClassName) { return ClassName; });
  return Pipeline;
}

/// No version has a way to add a pass at the front.
template <class Pass> void prependPass(llvm::ModulePassManager &MPM, Pass P) {
  llvm::ModulePassManager Whole;
  Whole.addPass(std::move(P));
  Whole.addPass(std::move(MPM));
  MPM = std::move(Whole);
}

/// Tells from the arguments of an OptimizerLast callback whether it builds
/// ThinLTO's compile step.
inline bool isThinPreLink(llvm::ModulePassManager &,
                          llvm::ThinOrFullLTOPhase Phase) {
  return Phase == llvm::ThinOrFullLTOPhase::ThinLTOPreLink;
}

/// LLVM 19 passes no phase, but only that pipeline has no vectorizer by now.
inline bool isThinPreLink(llvm::ModulePassManager &SoFar) {
  return !llvm::StringRef(listPasses(SoFar)).contains("LoopVectorizePass");
}

/// What GEPOperator::collectOffset fills.
#if LLVM_VERSION_MAJOR >= 20
using VariableOffsets = llvm::SmallMapVector<llvm::Value *, llvm::APInt, 4>;
#else
using VariableOffsets = llvm::MapVector<llvm::Value *, llvm::APInt>;
#endif

} // namespace perfectswitch::compat

#endif // PERFECTSWITCH_COMPAT_H
