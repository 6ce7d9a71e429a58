//===- Bins.h - An imperfect hash into bounded bins -------------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_BINS_H
#define PERFECTHASH_METHODS_BINS_H

#include "PerfectHash/Methods/Packed.h"

namespace perfecthash {

/// A hash picks a bin, and one vector compare finds the key in it.
struct Bins : VectorFormula {
  HashInput Input;
  uint64_t Multiplier = 1;
  uint32_t NumBins = 1;

  template <class Ops> ValueOf<Ops> bin(Ops &O, ValueOf<Ops> Key) const {
    return scaleTo(O, multiply(O, Input(O, Key), Multiplier), NumBins);
  }

  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Key) const {
    auto Bin = bin(O, Key);
    auto First = O.shl(Bin, O.constant(log2Ceil(Lanes), Bin.Width));
    auto Mask = matches(O, First, Key);
    auto Hit = O.less(O.constant(0, 32), Mask);
    auto Guarded = O.bitOr(Mask, O.constant(uint64_t(1) << (Lanes - 1), 32));
    auto Lane = O.resize(O.countTrailingZeros(Guarded), Bin.Width);
    return answer(O, O.add(First, Lane), Hit);
  }

  static std::vector<Bins> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_BINS_H
