//===- Jenkins.cpp - Displacing buckets by xor ----------------------------===//

#include "Buckets.h"
#include "Request.h"
#include <algorithm>

using namespace perfecthash;

/// Moves each bit i of \p Word to position i ^ \p By.
static uint64_t permuteByXor(uint64_t Word, unsigned By) {
  auto Swap = [&](unsigned Distance, uint64_t LowHalves) {
    uint64_t Swapped =
        (Word & LowHalves) << Distance | (Word >> Distance & LowHalves);
    Word = By & Distance ? Swapped : Word;
  };
  Swap(1, 0x5555555555555555);
  Swap(2, 0x3333333333333333);
  Swap(4, 0x0f0f0f0f0f0f0f0f);
  Swap(8, 0x00ff00ff00ff00ff);
  Swap(16, 0x0000ffff0000ffff);
  Swap(32, 0x00000000ffffffff);
  return Word;
}

namespace {

class Searcher {
public:
  explicit Searcher(const Request &R) : R(R), Input(R.hashInput()) {}

  /// The function with the fewest buckets found for a table of \p NumSlots.
  std::optional<Jenkins> search(uint32_t NumSlots);

private:
  bool hasTwins() const;
  bool displace(Jenkins &F);
  bool attempt(Jenkins &F);

  const Request &R;
  HashInput Input;
  Random Rng;
  Buckets<uint32_t> Homes;
};

} // namespace

/// No displacement parts two keys with the same bucket and the same home.
bool Searcher::hasTwins() const {
  for (uint32_t Bucket : Homes.fullestFirst()) {
    const uint32_t *Home = Homes.items(Bucket);
    unsigned Size = Homes.size(Bucket);
    if (Size == 1)
      break;
    for (unsigned I = 1; I != Size; ++I)
      for (unsigned J = 0; J != I; ++J)
        if (Home[I] == Home[J])
          return true;
  }
  return false;
}

/// Gives each bucket the least displacement that fits, trying 64 at a time.
bool Searcher::displace(Jenkins &F) {
  size_t NumWords = ((size_t(1) << F.HomeBits) + 63) / 64;
  BitSet Taken(64 * NumWords);
  for (size_t Slot = F.NumSlots; Slot != 64 * NumWords; ++Slot)
    Taken.flip(Slot);

  std::vector<uint64_t> Displacements(size_t(1) << F.BucketBits);
  size_t ProbesLeft = 16 * R.size() + 4096;
  for (uint32_t Bucket : Homes.fullestFirst()) {
    const uint32_t *Home = Homes.items(Bucket);
    unsigned Size = Homes.size(Bucket);
    for (size_t Word = 0;; ++Word) {
      if (Word == NumWords || !ProbesLeft--)
        return false;
      uint64_t Blocked = 0;
      for (unsigned I = 0; I != Size; ++I)
        Blocked |= permuteByXor(Taken.word(Home[I] / 64 ^ Word), Home[I]);
      if (~Blocked) {
        Displacements[Bucket] = 64 * Word + trailingZeros(~Blocked);
        break;
      }
    }
    for (unsigned I = 0; I != Size; ++I)
      Taken.flip(Home[I] ^ Displacements[Bucket]);
  }
  F.BTable = Table::narrowest("btable", Displacements, 32);
  return true;
}

bool Searcher::attempt(Jenkins &F) {
  F.HomeMultiplier = Rng.nextOdd();
  F.BucketMultiplier = Rng.nextOdd();
  Evaluator E;
  auto GetBucket = [&](size_t I) {
    return F.bucket(E, F.Input(E, R.key(I))).Bits;
  };
  auto GetHome = [&](size_t I) { return F.home(E, F.Input(E, R.key(I))).Bits; };
  return Homes.group(R.size(), size_t(1) << F.BucketBits, GetBucket, GetHome) &&
         !hasTwins() && displace(F);
}

std::optional<Jenkins> Searcher::search(uint32_t NumSlots) {
  Jenkins F;
  F.NumSlots = NumSlots;
  F.HomeBits = log2Ceil(NumSlots);
  // With b bits, an attempt meets about n^2 / 2^(HomeBits + b + 1) twins.
  uint64_t OneTwin = (uint64_t(R.size()) * R.size()) >> (F.HomeBits + 1);
  unsigned Fewest =
      log2Ceil(R.Quick || R.size() > 8192 ? OneTwin : OneTwin / 2);
  unsigned Most = log2Ceil(R.size()) + 1;
  size_t Attempts = std::min<size_t>(R.passes(2048, 3), 32);
  // The premix costs three instructions, so it comes last.
  for (bool Premix : {false, true}) {
    for (F.BucketBits = Fewest; F.BucketBits <= Most; ++F.BucketBits) {
      for (size_t Left = Attempts; Left; --Left) {
        F.Input = {Input.Width, Premix ? Rng.nextOdd() : 0};
        if (attempt(F)) {
          R.storeKeys(F);
          return F;
        }
      }
    }
  }
  return std::nullopt;
}

std::vector<Jenkins> Jenkins::search(const Request &R) {
  Searcher S(R);
  if (R.Options.Minimal)
    return toVariants(S.search(R.size()));

  uint32_t NumSlots = powerOf2Ceil(R.size());
  std::optional<Jenkins> Plain = S.search(NumSlots);
  if (!Plain)
    Plain = S.search(NumSlots *= 2);
  std::vector<Jenkins> Found = toVariants(std::move(Plain));

  // A table cut to size costs a clamp, so it has to save a good many slots.
  uint32_t Tight = R.size() + R.size() / 16;
  if (!R.Quick && Tight + 4 + NumSlots / 8 <= NumSlots)
    if (std::optional<Jenkins> Cut = S.search(Tight))
      Found.push_back(std::move(*Cut));
  return Found;
}
