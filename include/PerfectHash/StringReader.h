//===- StringReader.h - A string as a few words -----------------*- C++ -*-===//
//
// A string is read from both ends with no branch. There are up to four sizes of
// read, and all are always made; those that are longer than the string read
// zeros from a blank table. The longest that fit cover all of it:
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
#include <utility>

namespace perfecthash {

/// A key up to this length is known by its words and its length.
inline constexpr size_t MaxShortString = 32;

class StringReader {
public:
  StringReader(const std::vector<std::string_view> &Keys, bool IgnoreCase);

  /// How many of the words can be nonzero.
  unsigned numWords() const { return NumWords; }
  bool hasLongKeys() const { return MaxLength > MaxShortString; }
  bool ignoresCase() const { return IgnoreCase; }

  /// \p Length if some key has it, otherwise 0. Given that as its length, a
  /// string that cannot match is not touched.
  template <class Ops>
  ValueOf<Ops> screenLength(Ops &O, ValueOf<Ops> Length) const {
    auto Zero = O.constant(0, 64);
    auto Inside = O.select(isBelow(O, Length, MaxLength + 1), Length, Zero);
    if (MaxLength >= 64)
      return O.load(KeyLengths, Inside, 64);
    auto Bit = keepBits(O, O.lshr(O.constant(ShortLengths, 64), Inside), 1);
    return O.select(O.equal(Bit, Zero), Zero, Inside);
  }

  /// Lengths and words are 64 bits wide.
  template <class Ops>
  std::array<ValueOf<Ops>, 4> readWords(Ops &O, ValueOf<Ops> Length) const {
    auto Zero = O.constant(0, 64);
    std::array<ValueOf<Ops>, 4> Words = {Zero, Zero, Zero, Zero};
    auto FromEnd = [&](unsigned Bytes) {
      return O.sub(Length, O.constant(Bytes, 64));
    };

    auto &[Head, Tail, Second, Third] = Words;
    unsigned TailBytes = 0;
    for (unsigned Bytes = 1; Bytes <= 8; Bytes *= 2) {
      if (!(HeadSizes & Bytes))
        continue;
      auto Fits = reaches(O, Length, Bytes);
      auto First = read(O, Fits, Zero, Bytes);
      Head = O.bitOr(O.resize(Head, First.Width), First);
      if (TailSizes & Bytes)
        Tail = joinTails(O, Tail, read(O, Fits, FromEnd(Bytes), Bytes),
                         Bytes - std::exchange(TailBytes, Bytes));
    }
    Head = O.resize(Head, 64);
    Tail = O.resize(Tail, 64);
    if (NumWords == 1) {
      Head = O.bitOr(Head, O.shl(Tail, O.constant(32, 64)));
      Tail = Zero;
    }
    if (NumWords > 2) {
      auto Fits = reaches(O, Length, 16);
      Second = read(O, Fits, O.constant(8, 64), 8);
      if (NumWords > 3)
        Third = read(O, Fits, FromEnd(16), 8);
    }
    for (unsigned I = 0; I != NumWords; ++I)
      Words[I] = foldCase(O, Words[I]);
    return Words;
  }

  /// The word at \p Offset, or 0 if the string ends before that does.
  template <class Ops>
  ValueOf<Ops> readDeepWord(Ops &O, ValueOf<Ops> Length, size_t Offset) const {
    auto Fits = reaches(O, Length, Offset + 8);
    auto Far = O.constant(Offset, 64);
    return foldCase(O,
                    read(O, Fits, O.select(Fits, Far, O.constant(0, 64)), 8));
  }

private:
  template <class Ops>
  static ValueOf<Ops> reaches(Ops &O, ValueOf<Ops> Length, size_t Bytes) {
    return O.less(O.constant(Bytes - 1, 64), Length);
  }

  /// The result is 32 bits wide if that is enough.
  template <class Ops>
  ValueOf<Ops> read(Ops &O, ValueOf<Ops> Guard, ValueOf<Ops> Offset,
                    unsigned Bytes) const {
    return O.resize(O.read(Blank, Guard, Offset, 8 * Bytes),
                    Bytes == 8 ? 64 : 32);
  }

  /// A shorter tail repeats the top of a longer one, so xor loses nothing. It
  /// does garble letters; to keep those, the bytes are lined up.
  template <class Ops>
  ValueOf<Ops> joinTails(Ops &O, ValueOf<Ops> Shorter, ValueOf<Ops> Longer,
                         unsigned ExtraBytes) const {
    auto Wide = O.resize(Shorter, Longer.Width);
    if (!IgnoreCase)
      return O.bitXor(Wide, Longer);
    auto Distance = O.constant(8 * ExtraBytes % Wide.Width, Wide.Width);
    return O.bitOr(O.shl(Wide, Distance), Longer);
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
  /// The sizes of the reads at each end, as a sum of powers of two.
  unsigned HeadSizes = 0;
  unsigned TailSizes = 0;
  /// A bit for each length under 64 that a key has.
  uint64_t ShortLengths = 0;
  /// Entry n is n if a key has that length, otherwise 0.
  Table KeyLengths;
  Table Blank;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGREADER_H
