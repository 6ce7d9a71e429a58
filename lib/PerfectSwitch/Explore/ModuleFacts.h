//===- ModuleFacts.h - What a module's explorations share -------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_MODULEFACTS_H
#define PERFECTSWITCH_EXPLORE_MODULEFACTS_H

#include "Explore/ConstantMemory.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueMap.h"

namespace perfectswitch {

/// Each reachable block's position in reverse post-order.
using BlockOrder = llvm::DenseMap<const llvm::BasicBlock *, unsigned>;

class ModuleFacts {
public:
  ModuleFacts(llvm::Module &M, llvm::FunctionAnalysisManager &FAM);

  const BlockOrder &getOrder(llvm::Function &F);
  /// Forgets the analyses of \p F, and pays for making them again.
  void invalidate(llvm::Function &F);
  void pay(uint64_t Steps) { StepsLeft -= std::min(Steps, StepsLeft); }

  llvm::FunctionAnalysisManager &FAM;
  ConstantMemory Memory;
  /// What is left of the module's budget, which is in proportion to its code
  /// and its data. A step takes some ten nanoseconds.
  uint64_t StepsLeft;
  uint64_t WasteLeft;
  /// The blocks on which much was spent in vain. A loop among them is only run
  /// again from its own start.
  llvm::ValueMap<const llvm::BasicBlock *, bool> IsCostly;

private:
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<BlockOrder>> Orders;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_MODULEFACTS_H
