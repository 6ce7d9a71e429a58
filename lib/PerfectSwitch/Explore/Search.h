//===- Search.h - A search as a partition of its keys -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_SEARCH_H
#define PERFECTSWITCH_EXPLORE_SEARCH_H

#include "Describe/Partition.h"
#include "Explore/ModuleFacts.h"
#include "Explore/Start.h"
#include "Refusal.h"

namespace perfectswitch {

/// One way to look at a search.
struct Reading {
  Partition P;
  /// The blocks of the search, in its own function and in callees.
  llvm::SmallVector<llvm::BasicBlock *, 0> Blocks;
  /// The tests that a miss would no longer make.
  llvm::SmallVector<llvm::Instruction *, 0> Skipped;
  /// The declarations of alias scopes that a key may skip. The code after the
  /// search may still be in those scopes.
  llvm::SmallVector<llvm::Instruction *, 0> Scopes;
  /// Whether every key is taken all the way through.
  bool IsWhole = false;
};

struct Finding {
  std::vector<Reading> Readings;
  /// Why a search of NumKeys keys has no reading.
  const Refusal *Why = nullptr;
  size_t NumKeys = 0;
  /// The largest table that was read.
  llvm::GlobalVariable *Table = nullptr;
  /// The blocks that were run.
  llvm::SmallVector<llvm::BasicBlock *, 0> Explored;
};

/// Explores the code at \p From, if it makes at least \p MinTests tests of one
/// key. The IR is left as it is.
Finding findSearch(ModuleFacts &Facts, Start From, const Bindings &Bound,
                   unsigned MinTests);

/// Adds a reading of the loop at \p From that keeps it, and skips the turns
/// that cannot match.
void findScan(ModuleFacts &Facts, Start From, const Bindings &Bound,
              Finding &Found);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_SEARCH_H
