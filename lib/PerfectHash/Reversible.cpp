//===- Reversible.cpp - Fitting a progression to the keys -----------------===//

#include "Request.h"
#include <algorithm>
#include <array>
#include <numeric>

using namespace perfecthash;

/// Keys are bit patterns on a circle, and a progression may start anywhere on
/// it. Returns the first key after zero, after the sign bit and after the
/// widest gap.
static std::array<uint64_t, 3> findBases(const Request &R) {
  constexpr unsigned SectorBits = 6;
  struct Sector {
    uint64_t Low = ~uint64_t(0), High = 0;
  } Sectors[1 << SectorBits];
  unsigned Shift = R.Width - std::min(R.Width, SectorBits);
  for (uint64_t Key : R.Keys) {
    Sector &S = Sectors[Key >> Shift];
    S.Low = std::min(S.Low, Key);
    S.High = std::max(S.High, Key);
  }
  Sector *End = std::remove_if(std::begin(Sectors), std::end(Sectors),
                               [](const Sector &S) { return S.Low > S.High; });

  uint64_t Lowest = Sectors[0].Low, LowestSigned = Lowest, AfterGap = Lowest;
  uint64_t WidestGap = (Lowest - End[-1].High) & lowMask(R.Width);
  for (Sector *S = Sectors + 1; S < End; ++S) {
    if ((S->Low ^ S[-1].High) >> (R.Width - 1))
      LowestSigned = S->Low;
    if (S->Low - S[-1].High > WidestGap) {
      WidestGap = S->Low - S[-1].High;
      AfterGap = S->Low;
    }
  }
  return {Lowest, LowestSigned, AfterGap};
}

static uint64_t invertOdd(uint64_t Odd) {
  // Newton's iteration doubles the correct bits, of which there are three.
  uint64_t Inverse = Odd;
  for (unsigned Bits = 3; Bits < 64; Bits *= 2)
    Inverse *= 2 - Odd * Inverse;
  return Inverse;
}

static std::optional<Reversible> fitFrom(const Request &R, uint64_t Base,
                                         uint32_t MaxSlots, bool Strided) {
  uint64_t Stride = Strided ? 0 : 1, Span = 0, LastSlot = 0;
  for (uint64_t Key : R.Keys) {
    uint64_t Offset = (Key - Base) & lowMask(R.Width);
    if (!Offset)
      continue;
    if (!Stride || Offset % Stride)
      Stride = std::gcd(Stride, Offset);
    Span = std::max(Span, Offset);
    LastSlot = Span / Stride;
    if (LastSlot >= MaxSlots)
      return std::nullopt;
  }

  Reversible F;
  F.NumSlots = LastSlot + 1;
  F.HitsEmptySlots = F.NumSlots != R.size();
  F.Base = Base;
  if (Stride) {
    F.Rotation = trailingZeros(Stride);
    F.Inverse = invertOdd(Stride >> F.Rotation);
  }
  return F;
}

std::optional<Reversible> Reversible::fit(const Request &R, uint32_t MaxSlots,
                                          bool Strided) {
  // Most sets are ruled out by their first few keys.
  if (constexpr size_t NumSamples = 8; R.size() > 8 * NumSamples) {
    std::vector<uint64_t> Sample(&R.Keys[0], &R.Keys[NumSamples]);
    if (!fit({Sample, R.Width, R.Options, R.Quick}, MaxSlots, Strided))
      return std::nullopt;
  }

  std::optional<Reversible> Best;
  std::array<uint64_t, 3> Bases = findBases(R);
  for (uint64_t &Base : Bases) {
    if (std::count(Bases.data(), &Base, Base))
      continue;
    if (auto F = fitFrom(R, Base, MaxSlots, Strided)) {
      Best = F;
      MaxSlots = F->NumSlots - 1;
    }
  }
  return Best;
}

std::vector<Reversible> Reversible::search(const Request &R) {
  // A table this small is worth pricing however few keys it has.
  constexpr uint32_t SmallTable = 256;
  // Unpriced, a table must be about as small as a hash and its keys would be.
  size_t SlotsPerKey = R.skipsLongShots() || R.size() > 1 << 20 ? 4 : 20;
  size_t MaxSlots =
      std::clamp<size_t>(SlotsPerKey * R.size(), SmallTable, 4 * MaxKeys);
  std::vector<Reversible> Found = toVariants(
      fit(R, R.Options.Minimal ? R.size() : MaxSlots, /*Strided=*/true));
  if (Found.empty() || (Found[0].Inverse == 1 && !Found[0].Rotation))
    return Found;
  if (auto Direct = fit(R, SmallTable, /*Strided=*/false))
    Found.push_back(*Direct);
  return Found;
}
