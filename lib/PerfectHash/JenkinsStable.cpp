//===- JenkinsStable.cpp - Choosing a scramble for each bucket ------------===//

#include "Buckets.h"
#include "Request.h"
#include <algorithm>

using namespace perfecthash;

/// Takes the places of \p Size words under \p Scramble, if all are free.
static bool tryScramble(const JenkinsStable &F, const uint64_t *Words,
                        unsigned Size, uint64_t Scramble, BitSet &Taken) {
  Evaluator E;
  auto GetPlace = [&](unsigned I) {
    return F.place(E, {Words[I], F.Input.Width}, {Scramble, F.Input.Width})
        .Bits;
  };
  // Most scrambles fail, and one branch for all keys is mispredicted least.
  bool Blocked = false;
  for (unsigned I = 0; I != Size; ++I)
    Blocked |= Taken.contains(GetPlace(I));
  if (Blocked)
    return false;

  for (unsigned I = 0; I != Size; ++I) {
    if (Taken.insert(GetPlace(I)))
      continue;
    while (I)
      Taken.flip(GetPlace(--I));
    return false;
  }
  return true;
}

/// Sends the keys placed past the last slot to the gaps before it.
static Table fillGaps(const JenkinsStable &F, const BitSet &Taken) {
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

static bool attempt(JenkinsStable &F, const Request &R, Random &Rng,
                    Buckets<uint64_t> &Words) {
  F.PlaceMultiplier = Rng.nextOdd();
  F.BucketMultiplier = Rng.nextOdd();
  Evaluator E;
  auto GetWord = [&](size_t I) { return F.Input(E, R.key(I)).Bits; };
  auto GetBucket = [&](size_t I) {
    return F.bucket(E, {GetWord(I), F.Input.Width}).Bits;
  };
  if (!Words.group(R.size(), F.NumBuckets, GetBucket, GetWord))
    return false;

  std::vector<uint64_t> Scrambles(256);
  for (uint64_t &Scramble : Scrambles)
    Scramble = Rng.next() & lowMask(F.Input.Width);

  BitSet Taken(F.NumPlaces);
  std::vector<uint64_t> Choices(F.NumBuckets);
  for (uint32_t Bucket : Words.fullestFirst()) {
    size_t Choice = 0;
    while (!tryScramble(F, Words.items(Bucket), Words.size(Bucket),
                        Scrambles[Choice], Taken))
      if (++Choice == Scrambles.size())
        return false;
    Choices[Bucket] = Choice;
  }

  Scrambles.resize(*std::max_element(Choices.begin(), Choices.end()) + 1);
  F.BTable = Table::withEntryBytes("btable", Choices, 1);
  F.STable = Table::narrowest("stable", Scrambles, F.Input.Width);
  F.Overflow = fillGaps(F, Taken);
  return true;
}

std::vector<JenkinsStable> JenkinsStable::search(const Request &R) {
  // At 2.5 keys a bucket and a load of 0.8, the odds that all 256 scrambles
  // fail a bucket are below 10^-9, and BTable takes 3.2 bits a key.
  JenkinsStable F;
  F.Input = R.hashInput();
  F.NumBuckets = R.size() * 2 / 5 + 1;
  F.NumPlaces = R.size() + R.size() / 4;
  F.NumSlots = R.Options.Minimal ? R.size() : F.NumPlaces;

  Random Rng;
  Buckets<uint64_t> Words;
  // A progression fills all buckets evenly, which leaves no small ones for the
  // last gaps. Only a small set may get away without the premix.
  size_t PlainAttempts = R.size() <= 1024 ? 2 : 0;
  for (size_t Attempt = 0; Attempt != PlainAttempts + 8; ++Attempt) {
    F.Input.Premix = Attempt < PlainAttempts ? 0 : Rng.nextOdd();
    if (attempt(F, R, Rng, Words)) {
      R.storeKeys(F);
      return {std::move(F)};
    }
  }
  return {};
}
