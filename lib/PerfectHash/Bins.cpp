//===- Bins.cpp - Growing and rehashing until the bins fit ----------------===//

#include "Request.h"
#include <algorithm>

using namespace perfecthash;

/// Whether no bin overflows. Leaves the bins' sizes in \p Sizes.
static bool fits(const Bins &F, const Request &R, std::vector<uint8_t> &Sizes) {
  Evaluator E;
  Sizes.assign(F.NumBins, 0);
  return std::all_of(R.Keys.begin(), R.Keys.end(), [&](uint64_t Key) {
    return ++Sizes[F.bin(E, {Key, R.Width}).Bits] <= F.Lanes;
  });
}

static void fill(Bins &F, const Request &R) {
  Evaluator E;
  std::vector<uint8_t> Sizes(F.NumBins);
  std::vector<uint64_t> Lanes(size_t(F.NumBins) * F.Lanes, R.Keys[0]);
  for (uint64_t Key : R.Keys) {
    size_t Bin = F.bin(E, {Key, R.Width}).Bits;
    Lanes[Bin * F.Lanes + Sizes[Bin]++] = Key;
  }
  F.Keys = R.keyTable(Lanes);
}

std::vector<Bins> Bins::search(const Request &R) {
  if (R.skipsLongShots())
    return {};
  Bins F;
  F.Lanes = maxLanes(R);
  // Only a few bins can all come out full.
  if (!F.Lanes || (R.Options.Minimal && R.size() > 8 * F.Lanes))
    return {};
  F.Input = R.hashInput();

  uint64_t Fewest = (R.size() + F.Lanes - 1) / F.Lanes;
  uint64_t Most = R.Options.Minimal ? Fewest : 16 * Fewest;
  Random Rng;
  std::vector<uint8_t> Sizes;
  for (F.NumBins = R.Options.Minimal ? Fewest : powerOf2Ceil(Fewest);
       F.NumBins <= Most; F.NumBins *= 2) {
    for (size_t Left = R.passes(4096, 4); Left; --Left) {
      F.Multiplier = Rng.nextOdd();
      if (!fits(F, R, Sizes))
        continue;
      F.NumSlots = (F.NumBins - 1) * F.Lanes + Sizes.back();
      if (R.Options.Minimal && F.NumSlots != R.size())
        continue;
      fill(F, R);
      return {std::move(F)};
    }
  }
  return {};
}
