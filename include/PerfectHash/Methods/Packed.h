//===- Packed.h - All keys in one vector compare ----------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_PACKED_H
#define PERFECTHASH_METHODS_PACKED_H

#include "PerfectHash/Formula.h"

namespace perfecthash {

/// A formula whose keys are compared a vector at a time.
struct VectorFormula : Formula {
  /// The first match counts, so spare lanes may repeat any key.
  Table Keys;
  unsigned Lanes = 1;

  /// A bit for each lane, from entry \p First on, that holds \p Key.
  template <class Ops>
  ValueOf<Ops> matches(Ops &O, ValueOf<Ops> First, ValueOf<Ops> Key) const {
    unsigned LaneWidth = 8 * Keys.entryBytes();
    auto Mask = O.compareAll(Keys, First, Lanes, O.resize(Key, LaneWidth));
    if (Key.Width <= LaneWidth)
      return Mask;
    // A query that is wider than the lanes must not match by its low bits.
    uint64_t Range = uint64_t(1) << LaneWidth;
    auto Bias = O.constant(Keys.isSigned() ? Range / 2 : 0, Key.Width);
    auto Fits = isBelow(O, O.add(Key, Bias), Range);
    return O.select(Fits, Mask, O.constant(0, 32));
  }

  /// The most keys of \p R that one compare takes; 0 without vectors.
  static unsigned maxLanes(const Request &R);
};

struct Packed : VectorFormula {
  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Key) const {
    auto Mask = matches(O, O.constant(0, 32), Key);
    auto Hit = O.less(O.constant(0, 32), Mask);
    auto Wide = O.resize(Mask, NumSlots < 32 ? 32 : 64);
    auto Guard = O.constant(uint64_t(1) << NumSlots, Wide.Width);
    auto Index = O.countTrailingZeros(O.bitOr(Wide, Guard));
    return {Index, Hit, Index};
  }

  static std::vector<Packed> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_PACKED_H
