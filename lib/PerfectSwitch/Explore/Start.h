//===- Start.h - Where an exploration begins --------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_START_H
#define PERFECTSWITCH_EXPLORE_START_H

#include "llvm/ADT/MapVector.h"

namespace llvm {
class BasicBlock;
class Constant;
class Instruction;
class Value;
} // namespace llvm

namespace perfectswitch {

/// At an instruction, or on its edge to a loop.
struct Start {
  llvm::Instruction *Root;
  llvm::BasicBlock *Toward = nullptr;
  /// The code may be run after writes, so nothing that was known of memory at
  /// the root is known to it.
  bool FollowsWrites = false;
};

/// Values from before a search that are taken to be these constants, such as
/// the table that a parameter may be.
using Bindings = llvm::SmallMapVector<llvm::Value *, llvm::Constant *, 2>;

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_START_H
