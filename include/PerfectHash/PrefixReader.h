//===- PrefixReader.h - The start of a string as words ----------*- C++ -*-===//
//
// The words are little-endian, and zero past the string's end. A read that
// would cross the end is moved back to stop there, and its bytes are shifted
// into place.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTHASH_PREFIXREADER_H
#define PERFECTHASH_PREFIXREADER_H

#include "PerfectHash/StringReader.h"

namespace perfecthash {

inline constexpr unsigned MaxPrefixWords = MaxShortString / 8;

class PrefixReader {
public:
  /// Bit n of \p Lengths asks for the first n bytes of any string that has as
  /// many. Other bytes may be given as 0.
  PrefixReader(uint64_t Lengths, Folding Fold);

  /// Only the first \p Wanted bytes are needed, and \p Length is at most
  /// \p MostLength.
  template <class Ops>
  std::array<ValueOf<Ops>, MaxPrefixWords>
  readWords(Ops &O, ValueOf<Ops> Length, size_t MostLength = SIZE_MAX,
            unsigned Wanted = MaxShortString) const {
    auto Zero = O.constant(0, 64);
    std::array<ValueOf<Ops>, MaxPrefixWords> Words = {Zero, Zero, Zero, Zero};
    for (const Part &P : Parts) {
      auto End = O.constant(P.End, 64);
      if (P.Needed < P.End)
        End = MostLength <= P.End ? Length
                                  : O.select(O.less(Length, End), Length, End);
      auto Fits = reaches(O, Length, P.Needed);
      auto Offset = O.sub(End, O.constant(P.Bytes, 64));
      auto Read = O.resize(readBytes(O, Fits, Offset, P.Bytes), 64);
      unsigned Number = (P.End - 1) / 8;
      // The read starts inside the first word, and before any other.
      auto Distance = Number ? O.sub(Zero, End) : Offset;
      auto Bits = keepBits(O, O.shl(Distance, O.constant(3, 64)), 63);
      Words[Number] = O.bitOr(Words[Number],
                              Number ? O.lshr(Read, Bits) : O.shl(Read, Bits));
      if (P.End >= Wanted)
        break;
    }
    for (auto &Word : Words)
      Word = foldCase(O, Word, Fold);
    return Words;
  }

private:
  /// If the string has Needed bytes, the Bytes before End or before its own
  /// end, whichever comes first.
  struct Part {
    unsigned Needed, End, Bytes;
  };

  std::vector<Part> Parts;
  Folding Fold;
};

} // namespace perfecthash

#endif // PERFECTHASH_PREFIXREADER_H
