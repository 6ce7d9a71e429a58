//===- Words.h - The words that a diagram singles out -----------*- C++ -*-===//

#ifndef PERFECTSWITCH_EXPLORE_WORDS_H
#define PERFECTSWITCH_EXPLORE_WORDS_H

#include "Explore/KeyBits.h"

namespace perfectswitch {

/// Only a guess: nothing rests on it but speed.
struct WordList {
  /// Whole strings of a sized key.
  std::vector<std::string> Whole;
  /// Beginnings, which may end in the NUL of a terminated string.
  std::vector<std::string> Beginnings;
  bool IgnoresCase = false;
  /// By how much the key's integer exceeds the length, as when LLVM has turned
  /// `n - 1 == 4` into `n == 5`.
  uint64_t Bias = 0;
  bool IsLengthSigned = false;
};

/// \p LengthBits is the width of the key's integer, or 0 if it has none.
/// Nothing if there seem to be more than \p MaxWords.
std::optional<WordList> findWords(Diagrams &Sets, Diagram Map,
                                  unsigned LengthBits, size_t MaxWords);

} // namespace perfectswitch

#endif // PERFECTSWITCH_EXPLORE_WORDS_H
