//===- Buckets.cpp - The bits that best divide some rows ------------------===//
//
// Bits are chosen one at a time, by how few rows they leave for keys that are
// drawn from the rows themselves.
//
//===----------------------------------------------------------------------===//

#include "Explore/Buckets.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"
#include <map>
#include <random>

using namespace llvm;
using namespace perfectswitch;

static constexpr size_t MaxCubesOfRow = 64;
static constexpr unsigned MaxBucketBits = 12;
/// A bit doubles the table, so it must leave at most this part of the rows.
static constexpr double MaxShareLeft = 0.9;
/// A bit beside a chosen one takes no instruction of its own.
static constexpr double NeighbourBonus = 0.93;
/// Bounds the lists, which repeat a row for each chosen bit that it ignores.
static constexpr size_t MaxEntriesPerRow = 24;

namespace {
struct Pattern {
  uint32_t Row;
  Cube Keys;
  /// The samples that agree with it in the bits chosen so far.
  uint64_t Agreeing = UINT64_MAX;
  /// How many buckets it is in.
  size_t Spread = 1;
};
} // namespace

/// For each variable, the samples in which it is set.
static std::map<Variable, uint64_t> drawSamples(ArrayRef<Pattern> Patterns) {
  std::mt19937_64 Random;
  std::map<Variable, uint64_t> Samples;
  std::vector<const Cube *> Sources;
  for (const Pattern &P : Patterns) {
    for (Variable V : make_first_range(P.Keys.Bits))
      if (!Samples.count(V))
        Samples[V] = Random();
    if (!P.Keys.Bits.empty())
      Sources.push_back(&P.Keys);
  }
  for (unsigned Number = 0; Number != 64 && !Sources.empty(); ++Number)
    for (auto [V, IsSet] : Sources[Number * Sources.size() / 64]->Bits)
      Samples[V] = (Samples[V] & ~(uint64_t(1) << Number)) | uint64_t(IsSet)
                                                                 << Number;
  return Samples;
}

static std::vector<Variable> chooseBits(std::vector<Pattern> &Patterns) {
  std::map<Variable, uint64_t> Samples = drawSamples(Patterns);
  auto Narrow = [&](const Pattern &P, Variable V, bool IsSet) {
    return P.Agreeing & (IsSet ? Samples[V] : ~Samples[V]);
  };
  std::vector<Variable> Chosen;
  while (Chosen.size() !=
         std::min(MaxBucketBits, Log2_64_Ceil(Patterns.size()) + 3)) {
    double Left = 0;
    size_t Entries = 0;
    // What each bit rules out, and the entries that it would not double.
    std::map<Variable, std::pair<double, size_t>> Gains;
    for (const Pattern &P : Patterns) {
      Left += P.Keys.Bits.empty() ? 0 : popcount(P.Agreeing);
      Entries += 2 * P.Spread;
      for (auto [V, IsSet] : P.Keys.Bits) {
        Gains[V].first += popcount(P.Agreeing ^ Narrow(P, V, IsSet));
        Gains[V].second += P.Spread;
      }
    }
    std::optional<Variable> Best;
    double Least = MaxShareLeft * Left;
    for (auto [V, Gain] : Gains) {
      bool IsBeside =
          is_contained(Chosen, V - 1) || is_contained(Chosen, V + 1);
      double Score = (Left - Gain.first) * (IsBeside ? NeighbourBonus : 1);
      if (Gain.first > 0 && Score < Least &&
          Entries - Gain.second <= MaxEntriesPerRow * Patterns.size() + 4096)
        std::tie(Best, Least) = std::pair(V, Score);
    }
    if (!Best)
      break;
    Chosen.push_back(*Best);
    for (Pattern &P : Patterns) {
      auto *Bit =
          find_if(P.Keys.Bits, [&](auto B) { return B.first == *Best; });
      if (Bit == P.Keys.Bits.end())
        P.Spread *= 2;
      else
        P.Agreeing = Narrow(P, *Best, Bit->second);
    }
  }
  sort(Chosen);
  return Chosen;
}

Buckets perfectswitch::divideRows(Diagrams &Sets, ArrayRef<KeySet> Candidates) {
  std::vector<Pattern> Patterns;
  for (auto [Row, Keys] : enumerate(Candidates))
    for (Cube &C :
         Sets.getCubes(Keys, MaxCubesOfRow).value_or(std::vector<Cube>(1)))
      Patterns.push_back({static_cast<uint32_t>(Row), std::move(C)});
  Buckets Result{chooseBits(Patterns), {}};
  size_t NumBits = Result.Variables.size();
  Result.Rows.resize(size_t(1) << NumBits);
  for (const Pattern &P : Patterns) {
    size_t Fixed = 0, Free = Result.Rows.size() - 1;
    for (auto [V, IsSet] : P.Keys.Bits)
      if (auto Found = find(Result.Variables, V);
          Found != Result.Variables.end()) {
        size_t Bit = size_t(1) << (Result.Variables.end() - Found - 1);
        Free &= ~Bit;
        Fixed |= IsSet ? Bit : 0;
      }
    // Each subset of the free bits, in turn.
    size_t Subset = 0;
    do {
      auto &Rows = Result.Rows[Fixed | Subset];
      if (Rows.empty() || Rows.back() != P.Row)
        Rows.push_back(P.Row);
      Subset = (Subset - Free) & Free;
    } while (Subset);
  }
  return Result;
}
