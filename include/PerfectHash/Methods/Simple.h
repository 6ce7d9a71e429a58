//===- Simple.h - A hash with no table of its own ---------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_SIMPLE_H
#define PERFECTHASH_METHODS_SIMPLE_H

#include "PerfectHash/Formula.h"

namespace perfecthash {

/// A few instructions that happen to send each key to a slot of its own.
struct Simple : SlotFormula<Simple> {
  /// In order of cost.
  enum class Family : uint8_t {
    Mask,
    Shift,
    Extract,
    Multiply,
    Rotate,
    RotateXor,
    RotateAdd,
    RotateSub,
  };

  Family Kind = Family::Mask;
  /// The distance, the bits to extract or the multiplier.
  uint64_t Operand = 0;

  template <class Ops> ValueOf<Ops> slot(Ops &O, ValueOf<Ops> Key) const {
    auto X = Input(O, Key);
    auto C = O.constant(Operand, X.Width);
    auto LowBits = [&](auto Hash) { return keepBits(O, Hash, NumSlots - 1); };
    switch (Kind) {
    case Family::Mask:
      break;
    case Family::Shift:
      if (Operand + log2Ceil(NumSlots) >= X.Width)
        return O.lshr(X, C);
      return LowBits(O.lshr(X, C));
    case Family::Extract:
      return O.extractBits(X, C);
    case Family::Multiply:
      return scaleTo(O, O.mul(X, C), NumSlots);
    case Family::Rotate:
      return LowBits(O.rotr(X, C));
    case Family::RotateXor:
      return LowBits(O.bitXor(O.rotr(X, C), X));
    case Family::RotateAdd:
      return LowBits(O.add(O.rotr(X, C), X));
    case Family::RotateSub:
      return LowBits(O.sub(O.rotr(X, C), X));
    }
    return LowBits(X);
  }

  static std::vector<Simple> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_SIMPLE_H
