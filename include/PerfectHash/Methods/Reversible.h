//===- Reversible.h - Keys in arithmetic progression ------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_REVERSIBLE_H
#define PERFECTHASH_METHODS_REVERSIBLE_H

#include "PerfectHash/Formula.h"
#include <optional>

namespace perfecthash {

/// Divides by the stride with a multiplication and a rotation. That permutes
/// the values of the key's width, so one range check tells a miss.
struct Reversible : Formula {
  uint64_t Base = 0;
  /// The inverse of the stride's odd part.
  uint64_t Inverse = 1;
  /// The stride's trailing zeros.
  unsigned Rotation = 0;

  /// The number of strides from Base to \p Key, in 32 or 64 bits.
  template <class Ops> ValueOf<Ops> slot(Ops &O, ValueOf<Ops> Key) const {
    auto Offset = O.sub(Key, O.constant(Base, Key.Width));
    auto Product = multiply(O, Offset, Inverse);
    auto Quotient = O.rotr(Product, O.constant(Rotation, Key.Width));
    return O.resize(Quotient, Key.Width <= 32 ? 32 : 64);
  }

  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Key) const {
    auto Slot = slot(O, Key);
    bool CoversAll = NumSlots > lowMask(Key.Width);
    return answer(O, Slot,
                  CoversAll ? O.constant(1, 1) : isBelow(O, Slot, NumSlots));
  }

  /// The shortest progression through the keys, if it has at most \p MaxSlots
  /// terms. Unless \p Strided, the stride is 1.
  static std::optional<Reversible> fit(const Request &R, uint32_t MaxSlots,
                                       bool Strided);
  static std::vector<Reversible> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_REVERSIBLE_H
