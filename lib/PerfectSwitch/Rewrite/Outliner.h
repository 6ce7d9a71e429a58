//===- Outliner.h - One function for many copies of a loop ------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_OUTLINER_H
#define PERFECTSWITCH_REWRITE_OUTLINER_H

#include "Rewrite/TablePool.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Utils/FunctionComparator.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace perfectswitch {

/// Undoes the inlining of a search, so that it is explored once and its lookup
/// is emitted once.
class Outliner {
public:
  explicit Outliner(TablePool &Pool) : Pool(Pool) {}

  static bool canOutline(const llvm::Loop &L);
  /// Replaces \p L, which searches \p Table and writes nothing, by a call of a
  /// function at the end of the module, which equal loops share. The analyses
  /// of its function are spoilt, whether or not that succeeds.
  void outline(llvm::Loop &L, llvm::GlobalVariable &Table,
               llvm::FunctionAnalysisManager &FAM);
  bool hasMade(const llvm::Function &F) const { return Made.contains(&F); }

private:
  TablePool &Pool;
  llvm::GlobalNumberState Numbers;
  llvm::SmallPtrSet<const llvm::Function *, 4> Made;
  /// By the hash of their structure.
  llvm::DenseMap<uint64_t, llvm::SmallVector<llvm::Function *, 1>> Shared;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_OUTLINER_H
