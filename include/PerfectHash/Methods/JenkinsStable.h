//===- JenkinsStable.h - One byte for each bucket ---------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_JENKINSSTABLE_H
#define PERFECTHASH_METHODS_JENKINSSTABLE_H

#include "PerfectHash/Formula.h"

namespace perfecthash {

/// A bucket's byte in BTable picks one of 256 scrambling words in STable. The
/// word goes in before the slot's hash, not after it as in Jenkins' original,
/// so no two keys of a bucket collide under all 256.
struct JenkinsStable : SlotFormula<JenkinsStable> {
  uint64_t PlaceMultiplier = 1;
  uint64_t BucketMultiplier = 1;
  uint32_t NumBuckets = 1;
  /// More than NumSlots in a minimal function, since 256 tries cannot fill the
  /// last gaps of a table.
  uint32_t NumPlaces = 1;
  Table BTable;
  Table STable;
  /// The slots of the places from NumSlots on.
  Table Overflow;

  template <class Ops> ValueOf<Ops> bucket(Ops &O, ValueOf<Ops> X) const {
    return scaleTo(O, multiply(O, X, BucketMultiplier), NumBuckets);
  }

  template <class Ops>
  ValueOf<Ops> place(Ops &O, ValueOf<Ops> X, ValueOf<Ops> Scramble) const {
    return scaleTo(O, multiply(O, O.bitXor(X, Scramble), PlaceMultiplier),
                   NumPlaces);
  }

  template <class Ops>
  [[gnu::always_inline]] ValueOf<Ops> slot(Ops &O, ValueOf<Ops> Key) const {
    auto X = Input(O, Key);
    auto Choice = O.load(BTable, bucket(O, X), X.Width);
    auto Place = place(O, X, O.load(STable, Choice, X.Width));
    if (NumPlaces == NumSlots)
      return Place;
    auto Inside = isBelow(O, Place, NumSlots);
    auto Excess = O.sub(Place, O.constant(NumSlots, X.Width));
    auto Entry = O.select(Inside, O.constant(0, X.Width), Excess);
    return O.select(Inside, Place, O.load(Overflow, Entry, X.Width));
  }

  static std::vector<JenkinsStable> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_JENKINSSTABLE_H
