//===- Directive.h - Per-function control from source -----------*- C++ -*-===//
//
// PerfectSwitch/Control.h annotates functions. An annotation becomes a
// function attribute, and that a mark on each switch, which follows the switch
// when its function is inlined.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_DIRECTIVE_H
#define PERFECTSWITCH_DIRECTIVE_H

#include "llvm/IR/PassManager.h"

namespace llvm {
class GlobalValue;
class Instruction;
} // namespace llvm

namespace perfectswitch {

/// The name of the metadata that holds a directive. The names of the globals
/// that the pass makes begin with it too.
inline constexpr llvm::StringLiteral OwnName = "perfect.switch";

enum class Directive : uint8_t {
  None,
  Force,
  Forbid,
  /// The instruction is our own output, or old code that a lookup skips.
  Done
};

/// The mark on \p I or, failing that, on its function.
Directive getDirective(const llvm::Instruction &I);
void setDirective(llvm::Instruction &I, Directive D);
bool isDone(const llvm::Instruction &I);
/// Whether the pass made \p Global, in this run or an earlier one.
bool isOwn(const llvm::GlobalValue &Global);

/// Turns our annotations into attributes, and so stops them from keeping
/// unused functions alive. Returns whether there were any.
bool lowerAnnotations(llvm::Module &M);

struct LowerAnnotationsPass : llvm::PassInfoMixin<LowerAnnotationsPass> {
  static llvm::StringRef name() { return "perfect-switch-annotations"; }
  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
};

/// Copies a function's directive to its switches, and to the branches that
/// chains of string compares are made of.
struct MarkSwitchesPass : llvm::PassInfoMixin<MarkSwitchesPass> {
  static llvm::StringRef name() { return "perfect-switch-mark"; }
  llvm::PreservedAnalyses run(llvm::Function &F,
                              llvm::FunctionAnalysisManager &);
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_DIRECTIVE_H
