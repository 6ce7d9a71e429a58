//===- Jenkins.h - Hash and displace ----------------------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_JENKINS_H
#define PERFECTHASH_METHODS_JENKINS_H

#include "PerfectHash/Formula.h"

namespace perfecthash {

/// Bob Jenkins' `a(x) ^ BTable[b(x)]`: one hash picks a bucket, whose entry
/// moves all of its keys from where another hash put them to free slots.
struct Jenkins : SlotFormula<Jenkins> {
  uint64_t HomeMultiplier = 1;
  /// If 0, the low bits are the bucket, and the load starts sooner.
  uint64_t BucketMultiplier = 1;
  unsigned HomeBits = 0;
  unsigned BucketBits = 0;
  Table BTable;

  template <class Ops> ValueOf<Ops> home(Ops &O, ValueOf<Ops> X) const {
    auto Hash = multiply(O, X, HomeMultiplier);
    // From a home past the end, a byte would not reach a slot.
    if (!isPowerOf2(NumSlots) && NumSlots > 256)
      return scaleTo(O, Hash, NumSlots);
    return topBits(O, Hash, HomeBits);
  }

  template <class Ops> ValueOf<Ops> bucket(Ops &O, ValueOf<Ops> X) const {
    if (!BucketMultiplier)
      return keepBits(O, X, (uint64_t(1) << BucketBits) - 1);
    return topBits(O, multiply(O, X, BucketMultiplier), BucketBits);
  }

  template <class Ops>
  [[gnu::always_inline]] ValueOf<Ops> slot(Ops &O, ValueOf<Ops> Key) const {
    auto X = Input(O, Key);
    auto Displacement = O.load(BTable, bucket(O, X), X.Width);
    auto Slot = O.bitXor(home(O, X), Displacement);
    if (isPowerOf2(NumSlots))
      return Slot;
    // Only a miss lands past the end.
    auto Inside = isBelow(O, Slot, NumSlots);
    return O.select(Inside, Slot, O.constant(0, X.Width));
  }

  /// Whether this has the shape that large sets get. Knowing that, a compiler
  /// folds away most of what evaluating the formula takes.
  bool isUsual() const {
    return Input.Width == 64 && !Input.Premix && BucketMultiplier && HomeBits &&
           BucketBits && isPowerOf2(NumSlots) && !BTable.isSigned();
  }

  template <class Fn>
  [[gnu::always_inline, gnu::flatten]] auto specialize(unsigned KeyWidth,
                                                       Fn Body) const {
    if (KeyWidth == 64 && isUsual())
      return Body(std::integral_constant<unsigned, 64>());
    return Body(KeyWidth);
  }

  static std::vector<Jenkins> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_JENKINS_H
