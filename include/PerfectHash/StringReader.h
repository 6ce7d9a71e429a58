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

/// BlankMargin zero bytes on each side of an origin. All readers share it, so
/// that a Program sees when two of them make the same read.
const Table &blankTable();

/// Whether a string of the 64-bit \p Length has \p Bytes bytes, at least 1.
template <class Ops>
ValueOf<Ops> reaches(Ops &O, ValueOf<Ops> Length, size_t Bytes) {
  return O.less(O.constant(Bytes - 1, 64), Length);
}

/// The result is 32 bits wide if that is enough.
template <class Ops>
ValueOf<Ops> readBytes(Ops &O, ValueOf<Ops> Guard, ValueOf<Ops> Offset,
                       unsigned Bytes) {
  return O.resize(O.read(blankTable(), Guard, Offset, 8 * Bytes),
                  Bytes == 8 ? 64 : 32);
}

enum class Folding : uint8_t {
  None,
  /// Sets bit 5 of each byte that has bit 6. It is exact for keys in which only
  /// letters have that.
  Coarse,
  Exact
};

/// The cheapest that makes just the strings equal to a key that should be.
Folding chooseFolding(const std::vector<std::string_view> &Keys,
                      bool IgnoreCase);

/// Lowers the ASCII capitals in all eight bytes at once.
template <class Ops>
ValueOf<Ops> foldCase(Ops &O, ValueOf<Ops> Word, Folding How) {
  constexpr uint64_t Ones = 0x0101010101010101;
  if (How == Folding::None)
    return Word;
  if (How == Folding::Coarse)
    return O.bitOr(Word, keepBits(O, shiftRight(O, Word, 1), 0x20 * Ones));
  auto Low = keepBits(O, Word, 0x7f * Ones);
  auto FromA = O.add(Low, O.constant((0x80 - 'A') * Ones, 64));
  auto PastZ = O.add(Low, O.constant((0x7f - 'Z') * Ones, 64));
  auto IsAscii = O.bitXor(Word, O.constant(~uint64_t(0), 64));
  auto Capitals = O.bitAnd(O.bitXor(FromA, PastZ), IsAscii);
  return O.bitOr(Word, keepBits(O, shiftRight(O, Capitals, 2), 0x20 * Ones));
}

/// Whether any byte of a string is over 127, for a \p Length up to
/// \p MaxLength. Of a longer string it sees only a part. The reads are those of
/// StringReader::readWords, as far as they go.
template <class Ops>
ValueOf<Ops> hasNonAscii(Ops &O, ValueOf<Ops> Length, size_t MaxLength) {
  assert(MaxLength <= MaxShortString + 1 && "the reads leave a gap");
  auto Zero = O.constant(0, 64);
  auto AnyBit = Zero;
  auto Add = [&](unsigned Needed, ValueOf<Ops> Offset, unsigned Bytes) {
    auto Word = readBytes(O, reaches(O, Length, Needed), Offset, Bytes);
    AnyBit = O.bitOr(AnyBit, O.resize(Word, 64));
  };
  if (MaxLength)
    Add(1, Zero, 1);
  size_t Covered = 1;
  for (unsigned Size = 2; Size <= 16 && Covered < MaxLength; Size *= 2) {
    // The last pair lies inside the pair of words before it.
    unsigned Bytes = Size == 16 ? 8 : Size;
    Add(Size, O.constant(Size - Bytes, 64), Bytes);
    if (MaxLength > 2 * Size - Bytes)
      Add(Size, O.sub(Length, O.constant(Size, 64)), Bytes);
    Covered = size_t(2) * Size;
  }
  if (Covered < MaxLength)
    Add(24, O.constant(16, 64), 8);
  return O.less(Zero, keepBits(O, AnyBit, 0x8080808080808080));
}

class StringReader {
public:
  /// With \p KeepsEnds, the words are fit for getEnds().
  StringReader(const std::vector<std::string_view> &Keys, bool IgnoreCase,
               bool KeepsEnds = false);

  /// How many of the words can be nonzero.
  unsigned numWords() const { return NumWords; }
  bool hasLongKeys() const { return MaxLength > MaxShortString; }
  size_t maxLength() const { return MaxLength; }
  bool ignoresCase() const { return Fold != Folding::None; }
  Folding folding() const { return Fold; }
  unsigned countReads() const;

  /// \p Length if some key has it, otherwise 0. Given that as its length, a
  /// string that cannot match is not touched.
  template <class Ops>
  ValueOf<Ops> screenLength(Ops &O, ValueOf<Ops> Length) const {
    auto Zero = O.constant(0, 64);
    // The common case of a run of lengths takes one test.
    if (size_t Least = MaxLength - NumLengths + 1; MinLength == Least)
      return O.select(
          isBelow(O, O.sub(Length, O.constant(Least, 64)), NumLengths), Length,
          Zero);
    auto Inside = O.select(isBelow(O, Length, MaxLength + 1), Length, Zero);
    if (MaxLength >= 64)
      return O.load(KeyLengths, Inside, 64);
    auto Bits = O.lshr(O.constant(ShortLengths, 64), keepBits(O, Length, 63));
    return O.select(O.equal(keepBits(O, Bits, 1), Zero), Zero, Inside);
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
      auto First = readBytes(O, Fits, Zero, Bytes);
      Head = O.bitOr(O.resize(Head, First.Width), First);
      if (TailSizes & Bytes)
        Tail = joinTails(O, Tail, readBytes(O, Fits, FromEnd(Bytes), Bytes),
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
      Second = readBytes(O, Fits, O.constant(8, 64), 8);
      if (NumWords > 3)
        Third = readBytes(O, Fits, FromEnd(16), 8);
    }
    for (unsigned I = 0; I != NumWords; ++I)
      Words[I] = foldCase(O, Words[I], Fold);
    return Words;
  }

  /// The word at \p Offset, or 0 if the string ends before that does.
  template <class Ops>
  ValueOf<Ops> readDeepWord(Ops &O, ValueOf<Ops> Length, size_t Offset) const {
    auto Fits = reaches(O, Length, Offset + 8);
    auto Far = O.constant(Offset, 64);
    return foldCase(
        O, readBytes(O, Fits, O.select(Fits, Far, O.constant(0, 64)), 8), Fold);
  }

  /// The words that would be loaded at the start of a string and up to its end.
  /// Of each, only the outer countEndBytes() bytes are the string's.
  template <class Ops>
  std::array<ValueOf<Ops>, 2>
  getEnds(Ops &O, const std::array<ValueOf<Ops>, 4> &Words) const {
    assert(KeepsEnds && "the tail is garbled");
    if (NumWords > 1)
      return {Words[0], Words[1]};
    auto Distance = O.constant(32 - 8 * countEndBytes(MaxLength), 64);
    return {Words[0], O.shl(Words[0], Distance)};
  }

  /// The two words at \p Offset, or the last two of a string that ends sooner,
  /// each after its own offset. They are 0 if the string has under 16 bytes.
  template <class Ops>
  std::array<ValueOf<Ops>, 4> readPair(Ops &O, ValueOf<Ops> Length,
                                       size_t Offset) const {
    auto Fits = reaches(O, Length, 16);
    auto Last = O.sub(Length, O.constant(16, 64));
    auto IsInside = reaches(O, Length, Offset + 16);
    auto First = O.select(IsInside, O.constant(Offset, 64), Last);
    auto Second = O.add(First, O.constant(8, 64));
    return {First, foldCase(O, readBytes(O, Fits, First, 8), Fold), Second,
            foldCase(O, readBytes(O, Fits, Second, 8), Fold)};
  }

  /// At the length of a key, the two ends cover a string of up to 16 bytes.
  /// The empty string has one zero byte at each.
  unsigned countEndBytes(size_t Length) const {
    unsigned Bytes = 8;
    while (Bytes != 1 && (Bytes > Length || !(HeadSizes & Bytes)))
      Bytes /= 2;
    return Bytes;
  }

private:
  /// A shorter tail repeats the top of a longer one, so xor loses nothing. It
  /// does garble letters; to keep those, the bytes are lined up.
  template <class Ops>
  ValueOf<Ops> joinTails(Ops &O, ValueOf<Ops> Shorter, ValueOf<Ops> Longer,
                         unsigned ExtraBytes) const {
    auto Wide = O.resize(Shorter, Longer.Width);
    if (!ignoresCase() && !KeepsEnds)
      return O.bitXor(Wide, Longer);
    auto Distance = O.constant(8 * ExtraBytes % Wide.Width, Wide.Width);
    return O.bitOr(O.shl(Wide, Distance), Longer);
  }

  Folding Fold;
  bool KeepsEnds;
  size_t MaxLength = 0;
  /// The least length of a key, and how many there are, without 0.
  size_t MinLength = 0, NumLengths = 0;
  unsigned NumWords = 1;
  /// The sizes of the reads at each end, as a sum of powers of two.
  unsigned HeadSizes = 0;
  unsigned TailSizes = 0;
  /// A bit for each length under 64 that a key has.
  uint64_t ShortLengths = 0;
  /// Entry n is n if a key has that length, otherwise 0.
  Table KeyLengths;
};

} // namespace perfecthash

#endif // PERFECTHASH_STRINGREADER_H
