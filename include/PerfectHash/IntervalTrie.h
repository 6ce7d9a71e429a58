//===- IntervalTrie.h - The interval that holds a key -----------*- C++ -*-===//
//
// Each group of the key's bits indexes a level of direct tables, in which equal
// nodes are stored once. Where that would be large, there is only the top
// level, and a few steps of bisection finish from where it points.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_INTERVALTRIE_H
#define PERFECTHASH_INTERVALTRIE_H

#include "PerfectHash/Formula.h"
#include <optional>

namespace perfecthash {

/// The keys from Low to High inclusive. Value is small, and at least 1.
struct Interval {
  uint64_t Low, High;
  uint32_t Value;
};

class IntervalTrie {
public:
  /// The shapes worth pricing, at most three, from the quickest to the
  /// smallest. \p Intervals are ascending and disjoint, and their keys have
  /// \p KeyWidth bits, 1 to 64; if not, there is no shape.
  static std::vector<IntervalTrie>
  search(const std::vector<Interval> &Intervals, unsigned KeyWidth);

  /// The Value of the interval that holds \p Key, or 0. It is 32 bits wide.
  template <class Ops> ValueOf<Ops> probe(Ops &O, ValueOf<Ops> Key) const {
    auto X = Span(O, Key);
    auto Entry = O.constant(0, X.Width);
    for (const Level &L : Levels) {
      auto Node = O.shl(Entry, O.constant(L.NodeShift, X.Width));
      auto Digit = keepBits(O, shiftRight(O, X, L.Shift), L.Mask);
      bool IsWide = BitmapBits == 64 && &L == &Levels.back();
      Entry = O.load(L.Entries, O.add(Node, Digit), IsWide ? 64 : X.Width);
    }
    if (Finish)
      return (*Finish)(O, X, Entry);
    if (!BitmapBits)
      return O.resize(Entry, 32);
    auto Bit = O.resize(keepBits(O, X, BitmapBits - 1), Entry.Width);
    return keepBits(O, O.resize(O.lshr(Entry, Bit), 32), 1);
  }

  size_t tableBytes() const;

  /// Maps keys onto [0, Last], so that those which meet have one value.
  struct Frame {
    /// Keys lie on a circle, and this one comes first.
    uint64_t Base = 0;
    /// The low bits that tell nothing.
    unsigned Shift = 0;
    uint64_t Floor = 0;
    /// All ones if there is no need to clamp.
    uint64_t Last = ~uint64_t(0);

    /// The result has 32 or 64 bits.
    template <class Ops>
    ValueOf<Ops> operator()(Ops &O, ValueOf<Ops> Key) const {
      auto Offset = O.sub(Key, O.constant(Base, Key.Width));
      auto X = shiftRight(O, O.resize(Offset, Key.Width > 32 ? 64 : 32), Shift);
      if (Floor) {
        auto Least = O.constant(Floor, X.Width);
        X = O.sub(O.select(O.less(X, Least), Least, X), Least);
      }
      if (Last >= lowMask(Key.Width) >> Shift)
        return X;
      auto Most = O.constant(Last, X.Width);
      return O.select(O.less(X, Most), X, Most);
    }
  };

  struct Level {
    Table Entries;
    /// The bits of the key that pick an entry of a node.
    unsigned Shift = 0;
    uint64_t Mask = 0;
    /// Turns an entry of the level above into the start of its node.
    unsigned NodeShift = 0;
  };

  /// Finds the last row that starts at or before a key.
  struct Bisection {
    /// How many rows there are to choose from.
    uint64_t NumChoices = 1;
    Table Starts;
    /// From each row's first key to its last. Empty if rows leave no gaps.
    Table Extents;
    /// If empty, a row's value is FirstValue + Slope * its number.
    Table Values;
    uint32_t FirstValue = 0;
    uint32_t Slope = 0;

    template <class Ops>
    ValueOf<Ops> operator()(Ops &O, ValueOf<Ops> X, ValueOf<Ops> Row) const {
      for (uint64_t Left = NumChoices; Left > 1; Left -= Left / 2) {
        auto Middle = O.add(Row, O.constant(Left / 2, Row.Width));
        Row = O.select(O.less(X, O.load(Starts, Middle, X.Width)), Row, Middle);
      }
      auto Rise = multiply(O, O.resize(Row, 32), Slope);
      auto Value = Values.size() ? O.load(Values, Row, 32)
                                 : O.add(Rise, O.constant(FirstValue, 32));
      if (!Extents.size())
        return Value;
      auto Offset = O.sub(X, O.load(Starts, Row, X.Width));
      auto InGap = O.less(O.load(Extents, Row, X.Width), Offset);
      // A select of a loaded value would become a branch.
      auto Keep = O.sub(O.resize(InGap, 32), O.constant(1, 32));
      return O.bitAnd(Value, Keep);
    }
  };

private:
  class Shapes;

  Frame Span;
  /// From the root down.
  std::vector<Level> Levels;
  /// If nonzero, an entry of the last level is a bitmap of this many keys.
  unsigned BitmapBits = 0;
  std::optional<Bisection> Finish;
};

} // namespace perfecthash

#endif // PERFECTHASH_INTERVALTRIE_H
