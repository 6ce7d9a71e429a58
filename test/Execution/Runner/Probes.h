//===- Probes.h - The inputs that a test function gets ----------*- C++ -*-===//
//
// A test function describes its condition in attributes: "width" in bits,
// "keys" in hexadecimal, and "only-keys" if other values are not allowed.
//
//===----------------------------------------------------------------------===//

#ifndef TEST_EXECUTION_RUNNER_PROBES_H
#define TEST_EXECUTION_RUNNER_PROBES_H

#include "Runtime.h"
#include "llvm/IR/Function.h"

namespace switchdiff {

/// Every value of up to 16 bits. For wider conditions: the keys, their
/// neighbors, keys with one bit flipped, holes in their stride and extremes.
std::vector<Key> probesFromKeys(const llvm::Function &F);

/// Misses aimed at the tables of a rewritten function: whatever the tables
/// hold, which includes the fillers of empty slots, and enough random values
/// to land on nearly every slot.
std::vector<Key> probesFromTables(llvm::Function &F);

} // namespace switchdiff

#endif // TEST_EXECUTION_RUNNER_PROBES_H
