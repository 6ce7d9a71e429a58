//===- Turns.h - The turns of a loop that may match -------------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_TURNS_H
#define PERFECTSWITCH_EXPLORE_TURNS_H

#include "Describe/Partition.h"
#include "Explore/Machine.h"

namespace llvm {
class ScalarEvolution;
} // namespace llvm

namespace perfectswitch {

/// What each turn of \p L adds to \p Phi, if that is a constant.
std::optional<int64_t> getCounterStep(llvm::PHINode &Phi, const llvm::Loop &L,
                                      llvm::ScalarEvolution &Evolution);

/// Sorts the phis of the loop at \p From. Nothing if no turn of it could be
/// jumped to.
std::optional<ScanLoop> describeLoop(Start From,
                                     llvm::FunctionAnalysisManager &FAM);

/// Runs the turns of a loop one by one, each on its own.
class TurnRunner {
public:
  TurnRunner(Machine &M, const ScanLoop &Loop) : M(M), Loop(Loop) {}

  /// Runs the next turn. Returns false if it is the last that can be known.
  bool runNext();

  /// For each turn, the keys for which it may do more than move on. The last
  /// has all keys, so that the loop ends as it always did.
  std::vector<KeySet> finish();

private:
  Diagram getCounter(const ScanLoop::Counter &C, size_t Turn);
  Diagram follow(llvm::Value *V, size_t Turn);

  Machine &M;
  const ScanLoop &Loop;
  std::vector<KeySet> Candidates;
  /// How many of the latest turns no key could be followed through.
  unsigned NumLost = 0;
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_TURNS_H
