//===- Seeds.h - Where a search may begin -----------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_SEEDS_H
#define PERFECTSWITCH_EXPLORE_SEEDS_H

#include "Explore/ModuleFacts.h"
#include "Explore/Start.h"

namespace llvm {
class GlobalVariable;
} // namespace llvm

namespace perfectswitch {

/// A test that enough others follow, with no side effect in between.
struct Seed {
  /// For a loop, the terminator of its header.
  llvm::Instruction *Test;
  bool IsLoop = false;
  /// The loop tests what it loads through a pointer, which may be a table's.
  bool IsIndirect = false;
  /// A loop reads an array, global or local; or a switch picks a row of one.
  bool HasTable = false;
  /// The global array that the loop or the call is given, constant or not; or
  /// null.
  llvm::GlobalVariable *Table = nullptr;
  /// How many tests of one value it leads to. A table or a chain of calls
  /// promises the most.
  unsigned Promise = 0;
  static constexpr unsigned MostPromise = UINT_MAX;
};

/// The earliest first. This is cheap, and finds many that lead nowhere.
std::vector<Seed> findSeeds(llvm::Function &F, ModuleFacts &Facts,
                            unsigned MinTests);

/// Nothing if the loop of \p S no longer has one way in.
std::optional<Start> getStart(const Seed &S,
                              llvm::FunctionAnalysisManager &FAM);

/// The number of rows of \p Table, or 0 if it is no array.
uint64_t countRows(const llvm::GlobalVariable &Table);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_SEEDS_H
