//===- JenkinsStable.cpp - Choosing a scramble for each bucket ------------===//

#include "Buckets.h"
#include "Request.h"
#include <algorithm>

using namespace perfecthash;

namespace {

/// A set of slots.
class BitSet {
public:
  explicit BitSet(size_t Size) : Words(Size / 64 + 1) {}

  bool contains(size_t Slot) const { return Words[Slot / 64] >> Slot % 64 & 1; }
  void flip(size_t Slot) { Words[Slot / 64] ^= uint64_t(1) << Slot % 64; }

  /// Returns false if \p Slot was there already.
  bool insert(size_t Slot) {
    if (contains(Slot))
      return false;
    flip(Slot);
    return true;
  }

private:
  std::vector<uint64_t> Words;
};

/// One attempt to place all buckets. A bucket that fits under no scramble
/// evicts others, as in PtrHash.
class Placer {
public:
  Placer(JenkinsStable &F, const Buckets<uint64_t> &Words, Random &Rng)
      : F(F), Words(Words), Rng(Rng), Taken(F.NumPlaces), Owners(F.NumPlaces),
        Choices(F.NumBuckets) {
    for (uint64_t &Scramble : Scrambles)
      Scramble = Rng.next() & lowMask(F.Input.Width);
  }

  /// Fills in the tables of the formula, or returns false.
  bool run();

private:
  static constexpr unsigned NumChoices = 256;

  uint32_t placeOf(uint64_t Word, unsigned Choice) const {
    Evaluator E;
    unsigned Width = F.Input.Width;
    return F.place(E, {Word, Width}, {Scrambles[Choice], Width}).Bits;
  }

  bool tryTake(uint32_t Bucket, unsigned Choice);
  void release(uint32_t Bucket, unsigned Choice, unsigned NumKeys);
  bool takeFree(uint32_t Bucket);
  void evictFor(uint32_t Bucket);
  Table fillGaps() const;

  JenkinsStable &F;
  const Buckets<uint64_t> &Words;
  Random &Rng;
  std::array<uint64_t, NumChoices> Scrambles;
  BitSet Taken;
  /// The bucket that has each taken place.
  std::vector<uint32_t> Owners;
  std::vector<uint8_t> Choices;
  std::vector<uint32_t> Homeless;
};

} // namespace

void Placer::release(uint32_t Bucket, unsigned Choice, unsigned NumKeys) {
  for (unsigned I = 0; I != NumKeys; ++I)
    Taken.flip(placeOf(Words.items(Bucket)[I], Choice));
}

/// The places are free, but two of the bucket's keys may want the same one.
bool Placer::tryTake(uint32_t Bucket, unsigned Choice) {
  for (unsigned I = 0; I != Words.size(Bucket); ++I) {
    uint32_t Place = placeOf(Words.items(Bucket)[I], Choice);
    if (!Taken.insert(Place)) {
      release(Bucket, Choice, I);
      return false;
    }
    Owners[Place] = Bucket;
  }
  Choices[Bucket] = Choice;
  return true;
}

bool Placer::takeFree(uint32_t Bucket) {
  const uint64_t *Word = Words.items(Bucket);
  unsigned Size = Words.size(Bucket);
  for (unsigned Choice = 0; Choice != NumChoices; ++Choice) {
    // Most choices fail, and one branch for all keys is mispredicted least.
    bool Blocked = false;
    for (unsigned I = 0; I != Size; ++I)
      Blocked |= Taken.contains(placeOf(Word[I], Choice));
    if (!Blocked && tryTake(Bucket, Choice))
      return true;
  }
  return false;
}

/// Clears the way for \p Bucket at the expense of few and small others.
void Placer::evictFor(uint32_t Bucket) {
  const uint64_t *Word = Words.items(Bucket);
  unsigned Size = Words.size(Bucket);
  // Looking at a random part of the choices breaks cycles of eviction.
  unsigned First = Rng.next() % NumChoices, Best = First, LeastCost = ~0u;
  for (unsigned Step = 0; Step != NumChoices / 2 && LeastCost > 1; ++Step) {
    unsigned Choice = (First + Step) % NumChoices, Cost = 0;
    for (unsigned I = 0; I != Size && Cost < LeastCost; ++I) {
      uint32_t Place = placeOf(Word[I], Choice);
      unsigned Victims = Taken.contains(Place) ? Words.size(Owners[Place]) : 0;
      Cost += Victims * Victims;
    }
    if (Cost && Cost < LeastCost) {
      LeastCost = Cost;
      Best = Choice;
    }
  }

  for (unsigned I = 0; I != Size; ++I) {
    uint32_t Place = placeOf(Word[I], Best);
    if (!Taken.contains(Place))
      continue;
    uint32_t Victim = Owners[Place];
    release(Victim, Choices[Victim], Words.size(Victim));
    Homeless.push_back(Victim);
  }
  if (!tryTake(Bucket, Best))
    Homeless.push_back(Bucket);
}

/// Sends the keys placed past the last slot to the gaps before it.
Table Placer::fillGaps() const {
  std::vector<uint64_t> Slots(F.NumPlaces - F.NumSlots);
  uint32_t Gap = 0;
  for (size_t Excess = 0; Excess != Slots.size(); ++Excess) {
    if (!Taken.contains(F.NumSlots + Excess))
      continue;
    while (Taken.contains(Gap))
      ++Gap;
    Slots[Excess] = Gap++;
  }
  return Table::narrowest("overflow", Slots, 32);
}

bool Placer::run() {
  size_t EvictionsLeft = F.NumBuckets / 4 + 8;
  for (uint32_t Next : Words.fullestFirst()) {
    for (Homeless.push_back(Next); !Homeless.empty();) {
      uint32_t Bucket = Homeless.back();
      Homeless.pop_back();
      if (takeFree(Bucket))
        continue;
      if (!EvictionsLeft--)
        return false;
      evictFor(Bucket);
    }
  }

  size_t NumUsed = *std::max_element(Choices.begin(), Choices.end()) + 1;
  F.BTable = Table::copyOf("btable", Choices, {1, /*IsSigned=*/false});
  F.STable = Table::narrowest("stable",
                              {Scrambles.begin(), Scrambles.begin() + NumUsed},
                              F.Input.Width);
  F.Overflow = fillGaps();
  return true;
}

std::vector<JenkinsStable> JenkinsStable::search(const Request &R) {
  JenkinsStable F;
  F.Input = R.hashInput();
  // A load of 0.98 uses all of STable, which only a large set pays back. At
  // 2.7 keys a bucket, BTable takes 3 bits a key.
  bool IsTight =
      R.size() >= 1024 && (R.Options.PreferSize || R.Options.Minimal);
  F.NumBuckets = R.size() * 3 / 8 + 1;
  F.NumPlaces = R.size() + R.size() / (IsTight ? 50 : 5);
  F.NumSlots = R.Options.Minimal ? R.size() : F.NumPlaces;

  Evaluator E;
  auto GetWord = [&](size_t I) { return F.Input(E, R.key(I)).Bits; };
  auto GetBucket = [&](size_t I) {
    return F.bucket(E, {GetWord(I), F.Input.Width}).Bits;
  };
  Random Rng;
  Buckets<uint64_t> Words;
  // A progression fills all buckets evenly, which leaves no small ones for the
  // last gaps. Only a small set may get away without the premix.
  size_t PlainAttempts = R.size() < 1024 ? 2 : 0;
  for (size_t Attempt = 0; Attempt != PlainAttempts + 8; ++Attempt) {
    F.Input.Premix = Attempt < PlainAttempts ? 0 : Rng.nextOdd();
    F.PlaceMultiplier = Rng.nextOdd();
    F.BucketMultiplier = Rng.nextOdd();
    if (Words.group(R.size(), F.NumBuckets, GetBucket, GetWord) &&
        Placer(F, Words, Rng).run()) {
      R.storeKeys(F);
      return {std::move(F)};
    }
  }
  return {};
}
