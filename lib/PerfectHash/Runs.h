//===- Runs.h - Intervals as a step function --------------------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_RUNS_H
#define PERFECTHASH_LIB_RUNS_H

#include "PerfectHash/IntervalTrie.h"

namespace perfecthash {

/// The keys from Start up to the next run's, or without end.
struct Run {
  uint64_t Start;
  uint32_t Value;
};

/// The first starts at 0, and neighbours differ in value.
using Runs = std::vector<Run>;

/// The runs that a trie has to store, and how a key finds its place in them.
struct FramedRuns {
  IntervalTrie::Frame Span;
  Runs Inside;
};

/// Nothing unless \p Intervals are ascending, disjoint and of \p KeyWidth bits.
std::optional<FramedRuns> frameIntervals(const std::vector<Interval> &Intervals,
                                         unsigned KeyWidth);

/// The distinct contents of the aligned blocks of 2^Height keys, for each
/// height. They do not depend on how a trie splits the key, so one pass prices
/// every split. The blocks of height 0 are numbered by their values.
class Blocks {
public:
  explicit Blocks(const Runs &Keys) : Rows{Keys} {}

  unsigned height() const { return Halves.size(); }
  /// Adds the next height, in time linear in the runs.
  void grow();

  /// \p Height is at least 1.
  size_t count(unsigned Height) const { return Halves[Height - 1].size(); }
  /// The numbers of the first \p Count blocks in the order of their keys.
  std::vector<uint64_t> row(unsigned Height, size_t Count) const;
  /// The parts, of height \p To, of each distinct block of height \p From.
  std::vector<uint64_t> parts(unsigned From, unsigned To) const;

private:
  std::vector<Runs> Rows;
  /// For each distinct block, the numbers of its halves: the lower in the low
  /// 32 bits.
  std::vector<std::vector<uint64_t>> Halves;
};

} // namespace perfecthash

#endif // PERFECTHASH_LIB_RUNS_H
