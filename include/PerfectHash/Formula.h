//===- Formula.h - The parts that methods are made of -----------*- C++ -*-===//
//
// A method is a struct derived from Formula with its parameters, its tables, a
// template probe() over the operations of Evaluator.h, and a static search().
//
// Intermediate results are named because sibling arguments are evaluated in no
// fixed order, and a Program must not depend on the compiler that built us.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_FORMULA_H
#define PERFECTHASH_FORMULA_H

#include "PerfectHash/Table.h"
#include <type_traits>

namespace perfecthash {

struct Request;

template <class Ops> using ValueOf = typename Ops::Value;

/// What a function says of a query.
template <class V> struct Probe {
  /// Below the number of slots if Hit is true. 32 or 64 bits wide.
  V Slot;
  /// True for every key. One bit wide.
  V Hit;
  /// Slot if Hit is true, otherwise the number of slots. 32 or 64 bits wide.
  V Index;
};

struct Formula {
  uint32_t NumSlots = 0;
  /// Whether Hit is also true for queries that land on a slot with no key.
  bool HitsEmptySlots = false;

  /// Calls `Body(KeyWidth)`. A method may hide this with a version that has a
  /// second copy of the body compiled for its most common shape.
  template <class Fn> auto specialize(unsigned KeyWidth, Fn Body) const {
    return Body(KeyWidth);
  }

  template <class Ops>
  Probe<ValueOf<Ops>> answer(Ops &O, ValueOf<Ops> Slot,
                             ValueOf<Ops> Hit) const {
    return {Slot, Hit, O.select(Hit, Slot, O.constant(NumSlots, Slot.Width))};
  }
};

template <class Ops>
ValueOf<Ops> shiftRight(Ops &O, ValueOf<Ops> X, unsigned By) {
  return O.lshr(X, O.constant(By, X.Width));
}

template <class Ops>
ValueOf<Ops> multiply(Ops &O, ValueOf<Ops> X, uint64_t By) {
  return O.mul(X, O.constant(By, X.Width));
}

template <class Ops>
ValueOf<Ops> keepBits(Ops &O, ValueOf<Ops> X, uint64_t Mask) {
  return O.bitAnd(X, O.constant(Mask, X.Width));
}

template <class Ops>
ValueOf<Ops> isBelow(Ops &O, ValueOf<Ops> X, uint64_t Bound) {
  if (Bound > lowMask(X.Width))
    return O.constant(1, 1);
  return O.less(X, O.constant(Bound, X.Width));
}

/// The \p Bits highest bits of \p X.
template <class Ops>
ValueOf<Ops> topBits(Ops &O, ValueOf<Ops> X, unsigned Bits) {
  return Bits ? shiftRight(O, X, X.Width - Bits) : O.constant(0, X.Width);
}

/// Maps \p X, of 32 or 64 bits, onto [0, \p Range) by its high bits, with no
/// division.
template <class Ops>
[[gnu::always_inline]] inline ValueOf<Ops> scaleTo(Ops &O, ValueOf<Ops> X,
                                                   uint32_t Range) {
  if (isPowerOf2(Range))
    return topBits(O, X, log2Ceil(Range));
  auto Fraction = O.resize(topBits(O, X, 32), 64);
  return O.resize(topBits(O, multiply(O, Fraction, Range), 32), X.Width);
}

/// Turns a key into the word that is hashed. Distinct keys give distinct words.
struct HashInput {
  /// 32 or 64.
  unsigned Width = 64;
  /// If nonzero, an odd multiplier that breaks up arithmetic progressions,
  /// which a plain multiplicative hash preserves.
  uint64_t Premix = 0;

  template <class Ops> ValueOf<Ops> operator()(Ops &O, ValueOf<Ops> Key) const {
    auto Word = O.resize(Key, Width);
    if (!Premix)
      return Word;
    auto Product = multiply(O, Word, Premix);
    return O.bitXor(Product, shiftRight(O, Product, Width / 2));
  }
};

/// A formula that tells a miss by comparing the query with the key in its slot.
struct KeyedFormula : Formula {
  HashInput Input;
  /// An empty slot holds a key that belongs elsewhere, so nothing matches it.
  Table Keys;

  template <class Ops>
  Probe<ValueOf<Ops>> compareKey(Ops &O, ValueOf<Ops> Slot,
                                 ValueOf<Ops> Key) const {
    return answer(O, Slot, O.equal(O.load(Keys, Slot, Key.Width), Key));
  }

  template <class Fn>
  [[gnu::always_inline, gnu::flatten]] auto specialize(unsigned KeyWidth,
                                                       Fn Body) const {
    if (KeyWidth == 64 && Input.Width == 64)
      return Body(std::integral_constant<unsigned, 64>());
    return Body(KeyWidth);
  }
};

/// A keyed formula that is no more than the slot() of \p Derived.
template <class Derived> struct SlotFormula : KeyedFormula {
  template <class Ops>
  [[gnu::always_inline]] Probe<ValueOf<Ops>> probe(Ops &O,
                                                   ValueOf<Ops> Key) const {
    return compareKey(O, static_cast<const Derived *>(this)->slot(O, Key), Key);
  }
};

} // namespace perfecthash

#endif // PERFECTHASH_FORMULA_H
