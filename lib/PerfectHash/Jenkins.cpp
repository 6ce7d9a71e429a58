//===- Jenkins.cpp - Choosing sizes and seeds -----------------------------===//

#include "Displacer.h"
#include <algorithm>

using namespace perfecthash;

/// Above this many keys, only the first function found is offered.
constexpr size_t LargeSet = 8192;

namespace {

class Searcher {
public:
  enum class Style { LowBits, Plain, Premixed };

  explicit Searcher(const Request &R)
      : R(R), Input(R.hashInput()), Placing(R) {}

  /// The function with the fewest buckets found for a table of \p NumSlots.
  std::optional<Jenkins> search(uint32_t NumSlots, Style S);

  /// The premix costs three instructions, so it comes last.
  std::optional<Jenkins> search(uint32_t NumSlots) {
    std::optional<Jenkins> F = search(NumSlots, Style::Plain);
    return F || R.skipsLongShots() ? F : search(NumSlots, Style::Premixed);
  }

private:
  const Request &R;
  HashInput Input;
  Random Rng;
  Displacer Placing;
};

} // namespace

std::optional<Jenkins> Searcher::search(uint32_t NumSlots, Style S) {
  Jenkins F;
  F.NumSlots = NumSlots;
  F.HomeBits = log2Ceil(NumSlots);
  // With b bits, an attempt meets about n^2 / 2^(HomeBits + b + 1) twins.
  uint64_t OneTwin = (uint64_t(R.size()) * R.size()) >> (F.HomeBits + 1);
  bool Hurries = R.Quick || R.size() > LargeSet;
  unsigned Fewest = log2Ceil(Hurries ? 2 * OneTwin : OneTwin / 2);
  unsigned Most = log2Ceil(R.size()) + 1;
  size_t Attempts =
      std::min<size_t>(R.passes(2048, 3), S == Style::LowBits ? 8 : 32);
  for (F.BucketBits = Fewest; F.BucketBits <= Most; ++F.BucketBits) {
    for (size_t Left = Attempts; Left; --Left) {
      F.Input = {Input.Width, S == Style::Premixed ? Rng.nextOdd() : 0};
      F.HomeMultiplier = Rng.nextOdd();
      F.BucketMultiplier = S == Style::LowBits ? 0 : Rng.nextOdd();
      if (Placing.run(F, /*FullestFirst=*/!Hurries))
        return F;
    }
  }
  return std::nullopt;
}

static std::vector<Jenkins> findSlots(const Request &R) {
  Searcher S(R);
  if (R.Options.Minimal)
    return toVariants(S.search(R.size()));

  uint32_t NumSlots = powerOf2Ceil(R.size() + (R.Quick ? R.size() / 64 : 0));
  std::optional<Jenkins> Plain = S.search(NumSlots);
  if (!Plain && !R.skipsLongShots())
    Plain = S.search(NumSlots *= 2);
  if (R.Quick || R.size() > LargeSet)
    return toVariants(std::move(Plain));

  std::vector<Jenkins> Found =
      toVariants(S.search(NumSlots, Searcher::Style::LowBits));
  if (Plain &&
      (Found.empty() || Plain->BTable.bytes() < Found[0].BTable.bytes()))
    Found.push_back(std::move(*Plain));
  // A table cut to size costs a clamp, so it has to save a good many slots.
  uint32_t Tight = R.size() + R.size() / 16;
  if (Tight + 4 + NumSlots / 8 <= NumSlots)
    if (std::optional<Jenkins> Cut = S.search(Tight))
      Found.push_back(std::move(*Cut));
  return Found;
}

std::vector<Jenkins> Jenkins::search(const Request &R) {
  if (R.wantsSmallest())
    return {};
  // The keys go into memory that the search has just given back.
  std::vector<Jenkins> Found = findSlots(R);
  for (Jenkins &F : Found)
    R.storeKeys(F);
  return Found;
}
