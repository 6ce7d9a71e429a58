//===- StringDigest.h - One integer for each string key ---------*- C++ -*-===//

#ifndef PERFECTHASH_STRINGDIGEST_H
#define PERFECTHASH_STRINGDIGEST_H

#include "PerfectHash/StringReader.h"

namespace perfecthash {

/// Mixes just enough of a string to tell the keys apart.
struct StringDigest {
  enum class Part : uint8_t { Word, Length, DeepWord };

  /// digest = rotr(digest * Multiplier, Rotation) + the part.
  struct Round {
    Part Kind;
    /// The number of a word, or the offset of a deep one.
    size_t Position;
    uint64_t Multiplier = 1;
    unsigned Rotation = 0;

    template <class Ops>
    ValueOf<Ops> getPart(Ops &O, const StringReader &Reader,
                         const std::array<ValueOf<Ops>, 4> &Words,
                         ValueOf<Ops> Length) const {
      if (Kind == Part::DeepWord)
        return Reader.readDeepWord(O, Length, Position);
      return Kind == Part::Word ? Words[Position] : Length;
    }

    template <class Ops>
    ValueOf<Ops> mix(Ops &O, ValueOf<Ops> Digest, ValueOf<Ops> Part) const {
      auto Product = multiply(O, Digest, Multiplier);
      return O.add(O.rotr(Product, O.constant(Rotation, 64)), Part);
    }
  };

  /// They follow the first word.
  std::vector<Round> Rounds;

  template <class Ops>
  ValueOf<Ops> operator()(Ops &O, const StringReader &Reader,
                          const std::array<ValueOf<Ops>, 4> &Words,
                          ValueOf<Ops> Length) const {
    auto Digest = Words[0];
    for (const Round &R : Rounds)
      Digest = R.mix(O, Digest, R.getPart(O, Reader, Words, Length));
    return Digest;
  }

  /// Finds the rounds, and sets \p Digests to those of \p Keys. Returns false
  /// if two keys are equal.
  bool search(const StringReader &Reader,
              const std::vector<std::string_view> &Keys,
              std::vector<uint64_t> &Digests);
};

/// \p C, or its small letter if it is an ASCII capital.
constexpr char toAsciiLower(char C) {
  return C >= 'A' && C <= 'Z' ? static_cast<char>(C - 'A' + 'a') : C;
}

/// The first position at which two strings of one length differ, or the length.
size_t findMismatch(std::string_view A, std::string_view B, bool IgnoreCase);

} // namespace perfecthash

#endif // PERFECTHASH_STRINGDIGEST_H
