//===- Effort.h - What the old code of a search costs -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_EFFORT_H
#define PERFECTSWITCH_EXPLORE_EFFORT_H

#include "Explore/Exits.h"

namespace perfectswitch {

/// Follows a sample of hits and misses through what the machine ran.
class Sampler {
public:
  Sampler(Machine &M, const Division &D);

  Traffic getTraffic(KeySet Keys) const { return getTraffic(getMembers(Keys)); }
  /// \p S, for the samples in \p Mask.
  Effort getEffort(const Stretch &S, uint64_t Mask = UINT64_MAX) const;
  uint64_t getMembers(KeySet Keys) const;

  /// The outcome of each sample.
  llvm::SmallVector<Diagram, 64> Results;
  uint64_t Hits = 0, Misses = 0;

private:
  Traffic getTraffic(uint64_t Mask) const;

  std::vector<uint64_t> Members;
};

/// The code of those of \p Blocks that lie in the function of \p Root, from
/// there on.
size_t countBytes(llvm::ArrayRef<llvm::BasicBlock *> Blocks,
                  const llvm::Instruction &Root);

/// Sets the efforts, the bytes and the workload of \p D, which is not yet
/// connected.
void measureSearch(Machine &M, Exits &Found, Division &D);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_EFFORT_H
