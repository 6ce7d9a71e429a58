//===- StringReader.h - A string as a few words -----------------*- C++ -*-===//
//
// A string is read as overlapping words from its two ends, with no branch. Each
// width of read serves a range of lengths. All of them are always made, and
// those that do not suit the length read zeros from a blank table.
//
//   length 3    head = s[0..2)   tail = s[1..3)
//   length 7    head = s[0..4)   tail = s[3..7)
//   length 27   head = s[0..8)   tail = s[19..27)   s[8..16)   s[11..19)
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_STRINGREADER_H
#define PERFECTHASH_STRINGREADER_H

#include "PerfectHash/Formula.h"
#include <array>
#include <string_view>

namespace perfecthash {

/// A string up to this length is known by its words and its length.
inline constexpr size_t MaxShortString = 32;

template <class V> struct StringWords {
  /// All 64 bits wide.
  std::array<V, 4> Words;
  V Length;
  /// The length, or one more than the longest key's if that is less.
  V Clamped;
  /// The bits of the reads that suit the length.
  V Suitable;
};

/// Reads the strings whose length some key has, and no byte of any other.
class StringReader {
public:
  StringReader(const std::vector<std::string_view> &Keys, bool IgnoreCase);

  /// How many of the words can be nonzero.
  unsigned numWords() const { return NumWords; }
  bool hasLongKeys() const { return MaxLength > MaxShortString; }
  bool ignoresCase() const { return IgnoreCase; }

  template <class Ops>
  StringWords<ValueOf<Ops>> readWords(Ops &O, ValueOf<Ops> Length) const {
    auto Zero = O.constant(0, 64);
    auto Limit = O.constant(MaxLength + 1, 64);
    auto Clamped = O.select(O.less(Length, Limit), Length, Limit);
    auto Suitable = O.load(ReadsByLength, Clamped, 32);
    StringWords<ValueOf<Ops>> S{
        {Zero, Zero, Zero, Zero}, Length, Clamped, Suitable};
    auto FromEnd = [&](unsigned Bytes) {
      return O.sub(Clamped, O.constant(Bytes, 64));
    };
    // Joined at the width of the read, a load and its `or` are one instruction.
    auto Join = [&](auto Narrower, auto Word) {
      return O.resize(O.bitOr(O.resize(Narrower, Word.Width), Word), 64);
    };

    auto &[Head, Tail, Second, Third] = S.Words;
    for (unsigned Bytes = 1; Bytes <= 8; Bytes *= 2) {
      if (!(UsedReads & Bytes))
        continue;
      auto Guard = suits(O, S, Bytes);
      Head = Join(Head, read(O, Guard, Zero, Bytes));
      if (UsedTails & Bytes)
        Tail = Join(Tail, read(O, Guard, FromEnd(Bytes), Bytes));
    }
    if (NumWords == 1) {
      Head = O.bitOr(Head, O.shl(Tail, O.constant(32, 64)));
      Tail = Zero;
    }
    if (NumWords > 2)
      Second = read(O, suits(O, S, MiddleRead), O.constant(8, 64), 8);
    if (NumWords > 3)
      Third = read(O, suits(O, S, MiddleRead), FromEnd(16), 8);
    for (unsigned I = 0; I != NumWords; ++I)
      S.Words[I] = foldCase(O, S.Words[I]);
    return S;
  }

  /// The word at \p Offset, which some key reaches past; 0 if the string does
  /// not.
  template <class Ops>
  ValueOf<Ops> readDeepWord(Ops &O, const StringWords<ValueOf<Ops>> &S,
                            size_t Offset) const {
    auto Reaches = O.less(O.constant(Offset + 7, 64), S.Clamped);
    auto Guard = O.bitAnd(suits(O, S, MiddleRead), Reaches);
    return foldCase(O, read(O, Guard, O.constant(Offset, 64), 8));
  }

private:
  /// The bit for the third and fourth words. That of the reads at the ends is
  /// their size in bytes.
  static constexpr unsigned MiddleRead = 16;

  template <class Ops>
  static ValueOf<Ops> suits(Ops &O, const StringWords<ValueOf<Ops>> &S,
                            unsigned Read) {
    return O.less(O.constant(0, 32), keepBits(O, S.Suitable, Read));
  }

  template <class Ops>
  ValueOf<Ops> read(Ops &O, ValueOf<Ops> Guard, ValueOf<Ops> Offset,
                    unsigned Bytes) const {
    return O.resize(O.read(Blank, Guard, Offset, 8 * Bytes), Bytes == 8 ? 64 : 32);
  }

  /// Lowers the ASCII capitals in all eight bytes at once.
  template <class Ops> ValueOf<Ops> foldCase(Ops &O, ValueOf<Ops> Word) const {
    if (!IgnoreCase)
      return Word;
    constexpr uint64_t Ones = 0x0101010101010101;
    auto Low = keepBits(O, Word, 0x7f * Ones);
    auto FromA = O.add(Low, O.constant((0x80 - 'A') * Ones, 64));
    auto PastZ = O.add(Low, O.constant((0x7f - 'Z') * Ones, 64));
    auto IsAscii = O.bitXor(Word, O.constant(~uint64_t(0), 64));
    auto Capitals = O.bitAnd(O.bitXor(FromA, PastZ), IsAscii);
    return O.bitOr(Word, keepBits(O, shiftRight(O, Capitals, 2), 0x20 * Ones));
  }

  bool IgnoreCase;
  size_t MaxLength = 0;
  unsigned NumWords = 1;
  unsigned UsedReads = 0;
  /// The reads that serve a length other than their own size.
  unsigned UsedTails = 0;
  Table ReadsByLength;
  Table Blank;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGREADER_H
