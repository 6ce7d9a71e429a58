//===- Chm.h - An ordered, minimal function ---------------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_CHM_H
#define PERFECTHASH_METHODS_CHM_H

#include "PerfectHash/Formula.h"

namespace perfecthash {

/// Czech, Havas and Majewski's method. A key is an edge between two vertices,
/// whose labels add up to the key's position, modulo the number of keys.
struct Chm : SlotFormula<Chm> {
  uint64_t LeftMultiplier = 1;
  uint64_t RightMultiplier = 1;
  /// Each end of an edge has its own half of the vertices.
  uint32_t HalfSize = 1;
  Table Labels;

  template <class Ops> ValueOf<Ops> left(Ops &O, ValueOf<Ops> X) const {
    return scaleTo(O, multiply(O, X, LeftMultiplier), HalfSize);
  }

  template <class Ops> ValueOf<Ops> right(Ops &O, ValueOf<Ops> X) const {
    auto Vertex = scaleTo(O, multiply(O, X, RightMultiplier), HalfSize);
    return O.add(Vertex, O.constant(HalfSize, X.Width));
  }

  template <class Ops>
  [[gnu::always_inline]] ValueOf<Ops> slot(Ops &O, ValueOf<Ops> Key) const {
    auto X = Input(O, Key);
    auto Left = O.load(Labels, left(O, X), 32);
    auto Right = O.load(Labels, right(O, X), 32);
    auto Sum = O.add(Left, Right);
    auto Wrapped = O.sub(Sum, O.constant(NumSlots, 32));
    return O.select(O.less(Sum, Wrapped), Sum, Wrapped);
  }

  static std::vector<Chm> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_CHM_H
