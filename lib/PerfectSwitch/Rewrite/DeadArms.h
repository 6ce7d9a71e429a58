//===- DeadArms.h - Removes the bypassed blocks -----------------*- C++ -*-===//

#ifndef PERFECTSWITCH_REWRITE_DEADARMS_H
#define PERFECTSWITCH_REWRITE_DEADARMS_H

#include "llvm/ADT/ArrayRef.h"

namespace llvm {
class BasicBlock;
} // namespace llvm

namespace perfectswitch {

/// Erases the terminator of \p BB and the phi entries for its edges.
void eraseTerminator(llvm::BasicBlock &BB);

/// Deletes those of \p Blocks that have no predecessor, then what only they led
/// to, and the stack slots that only they used. Unlike DeleteDeadBlocks it
/// takes linear time when they all feed one phi.
void deleteDeadArms(llvm::ArrayRef<llvm::BasicBlock *> Blocks);

} // namespace perfectswitch

#endif // PERFECTSWITCH_REWRITE_DEADARMS_H
