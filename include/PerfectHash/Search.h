//===- Search.h - Finding a function for a set of keys ----------*- C++ -*-===//
//
// Searches are deterministic, their budgets count probes, and every function
// is checked against every key before it is returned.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_SEARCH_H
#define PERFECTHASH_SEARCH_H

#include "PerfectHash/Pieces.h"
#include "PerfectHash/Result.h"

namespace perfecthash {

inline constexpr size_t MaxKeys = 50'000'000;

struct SearchOptions {
  /// The one method that partition() may use.
  std::optional<Method> Only;
  /// Exactly one slot for each key.
  bool Minimal = false;
  /// Smaller tables, for a slower search and perhaps a slower lookup.
  bool PreferSize = false;
  /// With 32, 64-bit multiplications are avoided unless the keys need them.
  unsigned WordBits = 64;
  /// The target's widest vector compare: 0, 128, 256 or 512.
  unsigned VectorBits = 0;
  bool HasFastPext = false;
  /// If false only Probe::Hit is used, and keys may share a slot.
  bool NeedsSlots = true;
};

/// The shapes of method \p M that are worth pricing, at most three; none if the
/// method gives up. \p Keys are distinct and of \p Width bits, 1 to 64.
std::vector<Function> searchVariants(const std::vector<uint64_t> &Keys,
                                     unsigned Width, Method M,
                                     const SearchOptions &Options);

/// Hashes \p Keys by the first allowed method that succeeds. If all give up,
/// it splits the set in two by key and hashes each half. The pieces are in
/// ascending unsigned order, and an empty set has none. It is an error if a key
/// is repeated or wider than \p Width, or if the method needs vectors that the
/// target lacks.
Result<std::vector<Piece>> partition(const std::vector<uint64_t> &Keys,
                                     unsigned Width,
                                     const SearchOptions &Options);

/// Two positions that hold the same key.
struct Duplicate {
  size_t First;
  size_t Second;
};

/// The earliest repetition among at most MaxKeys \p Keys, comparing their low
/// \p Width bits.
std::optional<Duplicate> findDuplicate(const std::vector<uint64_t> &Keys,
                                       unsigned Width = 64);

} // namespace perfecthash

#endif // PERFECTHASH_SEARCH_H
