//===- Pieces.h - A set that is hashed in pieces ----------------*- C++ -*-===//
//
// A set that no allowed method takes whole is split by key. joinPieces() is the
// one way to put it together again, whether to compute, to write C or to plan.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_PIECES_H
#define PERFECTHASH_PIECES_H

#include "PerfectHash/Function.h"

namespace perfecthash {

/// The function for the keys from Start up to the next piece's.
struct Piece {
  /// 0 in the first piece.
  uint64_t Start;
  Function Hash;
  /// The position among all the keys of the one in each slot, and -1 where
  /// there is none and after the last. It may be empty if each key's slot is
  /// its position.
  Table Positions = {};
  /// The number of slots in earlier pieces.
  uint32_t FirstSlot = 0;
};

inline uint32_t countSlots(const std::vector<Piece> &Pieces) {
  return Pieces.empty()
             ? 0
             : Pieces.back().FirstSlot + Pieces.back().Hash.numSlots();
}

/// Folds the pieces from \p First up to \p End, at least one, as a balanced
/// tree. A piece gives `Leaf(Piece)`. Two halves give `Fork(Pivot, Below,
/// Above)`, where `Below()` folds the half for keys under the pivot and
/// `Above()` the other; Fork may call either or both.
template <class LeafFn, class ForkFn>
std::invoke_result_t<LeafFn, const Piece &>
joinPieces(const Piece *First, const Piece *End, const LeafFn &Leaf,
           const ForkFn &Fork) {
  if (End - First == 1)
    return Leaf(*First);
  const Piece *Middle = First + (End - First) / 2;
  return Fork(
      Middle->Start, [&] { return joinPieces(First, Middle, Leaf, Fork); },
      [&] { return joinPieces(Middle, End, Leaf, Fork); });
}

/// The same for all of \p Pieces. A lone piece costs no call.
template <class LeafFn, class ForkFn>
auto joinPieces(const std::vector<Piece> &Pieces, const LeafFn &Leaf,
                const ForkFn &Fork) {
  if (Pieces.size() == 1)
    return Leaf(Pieces.front());
  return joinPieces(Pieces.data(), Pieces.data() + Pieces.size(), Leaf, Fork);
}

/// The one of \p Pieces that would hold \p Key.
inline const Piece &pieceOf(const std::vector<Piece> &Pieces, uint64_t Key) {
  return *joinPieces(
      Pieces, [](const Piece &P) { return &P; },
      [Key](uint64_t Pivot, auto Below, auto Above) {
        return Key < Pivot ? Below() : Above();
      });
}

} // namespace perfecthash

#endif // PERFECTHASH_PIECES_H
