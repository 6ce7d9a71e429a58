//===- ModuleFacts.h - What a module's explorations share -------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_MODULEFACTS_H
#define PERFECTSWITCH_EXPLORE_MODULEFACTS_H

#include "Explore/ConstantMemory.h"
#include "llvm/IR/Attributes.h"
#include "llvm/IR/PassManager.h"
#include "llvm/IR/ValueMap.h"

namespace perfectswitch {

/// Each reachable block's position in reverse post-order.
using BlockOrder = llvm::DenseMap<const llvm::BasicBlock *, unsigned>;

class ModuleFacts {
public:
  ModuleFacts(llvm::Module &M, llvm::FunctionAnalysisManager &FAM);

  const BlockOrder &getOrder(llvm::Function &F);
  /// Whether the code of \p Callee would mean the same in \p Caller: for the
  /// same processor, and under the same sanitizers.
  bool areCompatible(llvm::Function &Caller, const llvm::Function &Callee);
  /// Forgets the analyses of \p F, and pays for making them again.
  void invalidate(llvm::Function &F);
  void pay(uint64_t Steps) { StepsLeft -= std::min(Steps, StepsLeft); }

  /// The more has been spent in vain, the more tests code must make to be worth
  /// exploring.
  uint64_t getLeastPromise() const;

  llvm::FunctionAnalysisManager &FAM;
  ConstantMemory Memory;
  /// What is left of the module's budget, which is in proportion to its code
  /// and its data.
  uint64_t StepsLeft;
  /// The steps that led to no rewrite.
  uint64_t Wasted = 0;
  /// The blocks on which much was spent in vain. A loop among them is only run
  /// again from its own start.
  llvm::ValueMap<const llvm::BasicBlock *, bool> IsCostly;

private:
  uint64_t WastePerTest;
  llvm::DenseMap<const llvm::Function *, std::unique_ptr<BlockOrder>> Orders;
  llvm::DenseMap<std::pair<llvm::AttributeSet, llvm::AttributeSet>, bool>
      Compatible;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_MODULEFACTS_H
