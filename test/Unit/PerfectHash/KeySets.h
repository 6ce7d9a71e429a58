//===- KeySets.h - Sets of keys to test with --------------------*- C++ -*-===//

#ifndef PERFECTHASH_TEST_UNIT_KEYSETS_H
#define PERFECTHASH_TEST_UNIT_KEYSETS_H

#include "PerfectHash/Bits.h"
#include <algorithm>
#include <random>
#include <unordered_set>
#include <vector>

namespace perfecthash::test {

using Keys = std::vector<uint64_t>;

inline Keys progression(size_t Count, uint64_t Base, uint64_t Stride,
                        unsigned Width = 64) {
  Keys Result(Count);
  for (size_t I = 0; I != Count; ++I)
    Result[I] = (Base + I * Stride) & lowMask(Width);
  return Result;
}

/// Up to \p Count distinct keys from \p Draw, in the order drawn.
template <class DrawFn> Keys distinct(size_t Count, DrawFn Draw) {
  Keys Result;
  std::unordered_set<uint64_t> Seen;
  for (size_t Left = 20 * Count; Left && Result.size() != Count; --Left)
    if (uint64_t Key = Draw(); Seen.insert(Key).second)
      Result.push_back(Key);
  return Result;
}

inline Keys scattered(size_t Count, unsigned Width = 64, uint64_t Seed = 1) {
  std::mt19937_64 Rng(Seed);
  return distinct(Count, [&] { return Rng() & lowMask(Width); });
}

/// A set of a shape that \p Seed picks: scattered, strided with holes, around
/// zero or the sign bit, in blocks, or in the top bits.
inline Keys anyShape(size_t Count, unsigned Width, uint64_t Seed) {
  std::mt19937_64 Rng(Seed);
  uint64_t Shape = Rng() % 7, Base = Rng(), Stride = Rng() % 1000 + 1;
  return distinct(Count, [&] {
    uint64_t Any = Rng(), Small = Rng() % (3 * Count);
    uint64_t Choices[] = {
        Any,
        Base + Small * Stride,
        Small - Count,
        (lowMask(Width) >> 1) + Small - Count,
        Base * (Any % 4) + Small,
        Stride * 16 * (Any % 4) + Small,
        Small << (Width - std::min(Width, bitWidth(3 * Count)))};
    return Choices[Shape] & lowMask(Width);
  });
}

/// Every value of a narrow width; otherwise the keys, near misses and noise.
inline Keys queriesFor(const Keys &Set, unsigned Width) {
  if (Width <= 10)
    return progression(size_t(1) << Width, 0, 1);
  std::mt19937_64 Rng(2);
  Keys Queries = {0, lowMask(Width), lowMask(Width - 1),
                  lowMask(Width - 1) + 1};
  for (uint64_t Key : Set)
    for (uint64_t Query :
         {Key, Key + 1, Key - 1, Key ^ uint64_t(1) << Rng() % Width, Key & 0xff,
          Key ^ 0x100, Key ^ 0x10000, Key ^ uint64_t(1) << 32, uint64_t(Rng())})
      Queries.push_back(Query & lowMask(Width));
  return Queries;
}

} // namespace perfecthash::test

#endif // PERFECTHASH_TEST_UNIT_KEYSETS_H
