//===- TestedRows.h - What a loop reads, to test it -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_TESTEDROWS_H
#define PERFECTSWITCH_EXPLORE_TESTEDROWS_H

#include "llvm/ADT/SmallVector.h"

namespace llvm {
class Loop;
class Value;
} // namespace llvm

namespace perfectswitch {

/// The addresses in \p L that change from turn to turn, and whose contents are
/// tested.
llvm::SmallVector<llvm::Value *> findTestedAddresses(const llvm::Loop &L);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_TESTEDROWS_H
