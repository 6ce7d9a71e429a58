//===- Liveness.h - The values needed after a chain -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_LIVENESS_H
#define PERFECTSWITCH_EXPLORE_LIVENESS_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instruction.h"

namespace perfectswitch {

/// Live ranges of chosen instructions. Most are used only in their own block,
/// and cost nothing here.
class Liveness {
public:
  void track(llvm::Instruction &I);

  /// The tracked values that are live just before \p Before, or, if that is
  /// null, on entry to \p Block and not just for its phis.
  llvm::SmallVector<llvm::Instruction *, 2>
  getLiveAt(llvm::BasicBlock &Block, llvm::Instruction *Before) const;

private:
  bool isLiveOut(llvm::Instruction *I, llvm::BasicBlock &Block) const;

  llvm::SmallPtrSet<llvm::Instruction *, 32> Tracked;
  llvm::DenseMap<llvm::BasicBlock *,
                 llvm::SmallSetVector<llvm::Instruction *, 2>>
      LiveIn;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_LIVENESS_H
