//===- Instrument.h - Checks and faults added to test functions -*- C++ -*-===//

#ifndef TEST_EXECUTION_RUNNER_INSTRUMENT_H
#define TEST_EXECUTION_RUNNER_INSTRUMENT_H

#include "llvm/IR/Function.h"
#include "llvm/IR/GlobalVariable.h"

namespace switchdiff {

/// The table made by the pass that \p Pointer points into, or null.
llvm::GlobalVariable *getTable(llvm::Value *Pointer);

/// Makes undefined behavior that hardware would forgive end the run: accesses
/// that are misaligned or outside a global, operations that yield poison,
/// broken promises in attributes and metadata, and reaching `unreachable`.
void addChecks(llvm::Function &F);

/// Mistakes that the pass could make, to show that the tests would notice.
enum class Fault {
  None,
  DropMissTest,
  NarrowTable,
  ShortenTable,
  LosePhiEntry,
  ForbidWrapping,
  Overalign,
};

void plantFault(llvm::Function &F, Fault Kind);

} // namespace switchdiff

#endif // TEST_EXECUTION_RUNNER_INSTRUMENT_H
