//===- ActionEmitter.h - The code of an action ------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_ACTIONEMITTER_H
#define PERFECTSWITCH_REWRITE_ACTIONEMITTER_H

#include "Recognize/SwitchModel.h"
#include "Rewrite/TablePool.h"

namespace llvm {
class DebugLoc;
} // namespace llvm

namespace perfectswitch {

/// A block that carries out an action, with a phi for each of its columns.
struct Landing {
  llvm::BasicBlock *Block = nullptr;
  llvm::SmallVector<llvm::PHINode *, 1> Columns;
  /// What stands for each of the arm's carried instructions.
  llvm::SmallVector<llvm::Value *, 0> Carried = {};
};

/// Emits \p A ahead of \p Before. An action that is just an edge to a block
/// without phis lands on that block. The arms it stands for must still exist.
Landing emitAction(const Action &A, llvm::Function &F, llvm::BasicBlock *Before,
                   const llvm::DebugLoc &Location);

/// Replaces the callees that measure a string of \p A by copies that are given
/// its length.
void supplyLengths(const Action &A, const Landing &L, TablePool &Pool);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_ACTIONEMITTER_H
