//===- Region.h - Where chains may begin and lead ---------------*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_REGION_H
#define PERFECTSWITCH_STRINGS_REGION_H

#include "Strings/Comparisons.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"

namespace perfectswitch::strings {

/// The control flow of a function, as it stands between two rewrites.
class Region {
public:
  /// \p Sites are the function's comparisons with literals.
  Region(llvm::Function &F, llvm::ArrayRef<llvm::CallBase *> Sites,
         const ComparisonIndex &Index);

  /// The instructions at which a chain through a site may begin, the earliest
  /// first.
  llvm::SmallVector<llvm::Instruction *> findRoots() const;

  bool isReachable(const llvm::BasicBlock *Block) const {
    return Order.contains(Block);
  }
  /// Whether \p Block is in a loop that \p Root is outside of. A jump to it
  /// would give that loop a second entry.
  bool isInInnerLoop(const llvm::BasicBlock *Block,
                     const llvm::BasicBlock *Root) const;
  /// Whether a path from \p Root may carry on past this edge. It stays among
  /// the blocks that the root dominates, and repeats a block only in a loop
  /// that searches a table.
  bool mayFollow(const llvm::BasicBlock *From, const llvm::BasicBlock *To,
                 const llvm::BasicBlock *Root) const;

private:
  llvm::ArrayRef<llvm::CallBase *> Sites;
  const ComparisonIndex &Index;
  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;
  /// Each reachable block's position in reverse post-order.
  llvm::DenseMap<const llvm::BasicBlock *, unsigned> Order;
  llvm::SmallPtrSet<const llvm::Loop *, 4> LoopsWithSites;
};

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_REGION_H
