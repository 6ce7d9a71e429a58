//===- Packed.cpp - Laying keys out as one vector -------------------------===//

#include "Request.h"
#include <algorithm>

using namespace perfecthash;

unsigned VectorFormula::maxLanes(const Request &R) {
  if (!R.Options.VectorBits)
    return 0;
  unsigned LaneBits = 8 * R.keyFormat().Bytes;
  return std::min(R.Options.VectorBits / LaneBits, 32u);
}

std::vector<Packed> Packed::search(const Request &R) {
  if (R.size() > 32 || R.size() > maxLanes(R))
    return {};

  // A whole 128-bit register needs no shuffle to fill or to mask.
  unsigned FewestLanes = 16 / R.keyFormat().Bytes;
  Packed F;
  F.NumSlots = R.size();
  F.Lanes = std::max<unsigned>(powerOf2Ceil(R.size()), FewestLanes);
  std::vector<uint64_t> Lanes = R.Keys;
  Lanes.resize(F.Lanes, R.Keys[0]);
  F.Keys = R.keyTable(Lanes);
  return {std::move(F)};
}
