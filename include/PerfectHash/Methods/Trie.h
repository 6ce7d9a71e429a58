//===- Trie.h - Bitmap nodes indexed by population count --------*- C++ -*-===//

#ifndef PERFECTHASH_METHODS_TRIE_H
#define PERFECTHASH_METHODS_TRIE_H

#include "PerfectHash/Methods/Reversible.h"

namespace perfecthash {

/// A trie of 64-way nodes and uniform depth. Each level takes six bits of a
/// path; the bits above those pick one of the roots directly. A miss walks on
/// to the last level, so that there is no branch.
struct Trie : KeyedFormula {
  static constexpr unsigned DigitBits = 6;

  struct Level {
    /// Which children each node has.
    Table Bitmaps;
    /// If not empty, equal bitmaps are stored once, and this says which of
    /// them a node has.
    Table Shared;
    /// The number of children up to and including each node's. Empty in the
    /// last level of a function that has no slots to tell apart.
    Table Ends;
  };

  /// Without a hash, the path is the key's position in this progression, and
  /// no keys are stored.
  Reversible Span;
  uint64_t Multiplier = 1;
  /// If nonzero, the path is a hash of this many bits.
  unsigned HashBits = 0;
  uint32_t NumRoots = 1;
  std::vector<Level> Levels;

  template <class Ops>
  Probe<ValueOf<Ops>> path(Ops &O, ValueOf<Ops> Key) const {
    if (!HashBits)
      return Span.probe(O, Key);
    auto Hash = topBits(O, multiply(O, Input(O, Key), Multiplier), HashBits);
    return {Hash, O.constant(1, 1), Hash};
  }

  template <class Ops>
  Probe<ValueOf<Ops>> probe(Ops &O, ValueOf<Ops> Key) const {
    auto [Path, Hit, Clamped] = path(O, Key);
    unsigned Shift = DigitBits * Levels.size();
    auto Node =
        NumRoots == 1 ? O.constant(0, 32) : shiftRight(O, Clamped, Shift);
    for (const Level &L : Levels) {
      Shift -= DigitBits;
      auto Digit = keepBits(O, O.resize(shiftRight(O, Path, Shift), 64), 63);
      auto Entry = L.Shared.size() ? O.load(L.Shared, Node, 32) : Node;
      auto Rest = O.lshr(O.load(L.Bitmaps, Entry, 64), Digit);
      Hit = O.bitAnd(Hit, O.resize(Rest, 1));
      if (!L.Ends.size())
        return answer(O, O.constant(0, 32), Hit);
      auto End = O.load(L.Ends, Node, 32);
      Node = O.sub(End, O.resize(O.popcount(Rest), 32));
    }
    // The stored key alone tells a miss; the bits would only add to the work.
    return HashBits ? compareKey(O, Node, Key) : answer(O, Node, Hit);
  }

  static std::vector<Trie> search(const Request &R);
};

} // namespace perfecthash

#endif // PERFECTHASH_METHODS_TRIE_H
