//===- PrefixGroups.h - Keys that a stage must tell apart -------*- C++ -*-===//

#ifndef PERFECTHASH_LIB_PREFIXGROUPS_H
#define PERFECTHASH_LIB_PREFIXGROUPS_H

#include "PerfectHash/PrefixReader.h"
#include "Request.h"
#include <algorithm>

namespace perfecthash::prefix {

using Words = std::array<uint64_t, MaxPrefixWords>;

struct Key {
  std::string_view Text;
  uint32_t Position;
  Words Bits{};
  /// The longest other key that starts this one.
  const Key *Parent = nullptr;
  uint32_t Leaf = 0;
};

/// In the order of their text, so that the last is a leaf.
using Group = std::vector<const Key *>;

/// What a hash may see of a group.
struct View {
  /// The bytes that all its keys have, in the words in which they differ.
  Words Masks{};
  /// Its keys under those masks, once each.
  std::vector<Words> Distinct;
};

struct GroupHash {
  Words Multipliers{};
  unsigned Bits = 1;

  uint64_t operator()(const Words &W) const {
    uint64_t Hash = 0;
    for (unsigned I = 0; I != MaxPrefixWords; ++I)
      Hash += W[I] * Multipliers[I];
    return Hash >> (64 - Bits);
  }
};

inline bool starts(const Key &Prefix, const Key &K) {
  return K.Text.substr(0, Prefix.Text.size()) == Prefix.Text;
}

/// The bits of word \p Number that lie in the first \p Length bytes.
inline uint64_t maskOf(size_t Length, size_t Number) {
  size_t Start = 8 * Number;
  return Length > Start ? lowMask(8 * std::min<size_t>(Length - Start, 8)) : 0;
}

/// A key that starts all the others is found through any of their leaves.
void dropCommonPrefixes(Group &G);

View viewOf(const Group &G);

/// A perfect hash with few buckets, or else the best that was tried.
GroupHash findHash(const View &V, Random &Rng);

/// Makes groups of the \p Count buckets into which \p G was divided. A string
/// that lands in an empty one may go to any leaf of \p G, and gets the last.
void finishBuckets(Group *Buckets, size_t Count, const Group &G);

} // namespace perfecthash::prefix

#endif // PERFECTHASH_LIB_PREFIXGROUPS_H
