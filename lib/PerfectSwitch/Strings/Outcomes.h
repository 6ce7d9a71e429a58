//===- Outcomes.h - The blocks that lead to a chain's exits -----*- C++ -*-===//

#ifndef PERFECTSWITCH_STRINGS_OUTCOMES_H
#define PERFECTSWITCH_STRINGS_OUTCOMES_H

#include "Strings/Chain.h"
#include "llvm/IR/IRBuilder.h"

namespace perfectswitch::strings {

/// Computes \p T at the builder's place, which is between the root and an exit.
llvm::Value *emitTerm(llvm::IRBuilderBase &Builder, const Term *T,
                      const Chain &C);

/// Makes a block for each outcome, which computes its values and jumps to its
/// exit. The root must be first in its block.
std::vector<llvm::BasicBlock *> createOutcomeBlocks(const Chain &C);

/// Gives the code after the exits its values, once the blocks are reachable.
void repairLiveValues(const Chain &C,
                      llvm::ArrayRef<llvm::BasicBlock *> Blocks);

} // namespace perfectswitch::strings

#endif // PERFECTSWITCH_STRINGS_OUTCOMES_H
