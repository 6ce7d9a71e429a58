//===- Key.h - What is looked up --------------------------------*- C++ -*-===//

#ifndef PERFECTSWITCH_DESCRIBE_KEY_H
#define PERFECTSWITCH_DESCRIBE_KEY_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>
#include <string>
#include <vector>

namespace llvm {
class Value;
} // namespace llvm

namespace perfectswitch {

/// Width bits of an integer, from bit Shift up.
struct KeyField {
  llvm::Value *Source;
  unsigned Shift;
  unsigned Width;
};

/// The smallest page of any target. Bytes in the page of one that the old code
/// reads cannot fault.
inline constexpr unsigned PageBytes = 4096;

/// A string, how far it may be read, and the words that it is matched with.
struct StringKey {
  enum class Ending : uint8_t {
    /// It ends at a NUL.
    Terminated,
    /// It has Length bytes.
    Sized,
    /// The old code reads it without asking where it ends.
    Unbounded
  };

  /// What is done where a lookup's reads would run into another page.
  enum class PageRule : uint8_t {
    /// Nothing: the bytes are known to be there.
    Read,
    RunOldCode,
    /// Read on only if some word begins as the string does.
    FollowWords
  };

  /// Its first byte or, if it is read backwards, its end.
  llvm::Value *Pointer = nullptr;
  bool IsBackwards = false;
  Ending End = Ending::Terminated;
  llvm::Value *Length = nullptr;
  /// A negative length is then taken for 0.
  bool IsLengthSigned = false;

  /// In the order of reading, and in small letters if case is ignored. A word's
  /// position is its key.
  std::vector<std::string> Words;
  /// The longest word that the string begins with wins. A whole word among them
  /// ends in the NUL of a terminated string.
  bool MatchesPrefixes = false;
  bool IgnoresCase = false;
  /// A miss may be taken for any word, since the old code confirms each.
  bool ToleratesFalseHits = false;

  /// No byte from this one on is read.
  size_t Reach = 0;
  PageRule AtPageEnd = PageRule::Read;
  /// A bit for each length at which a sized string may be read. The last stands
  /// for all that are greater too.
  uint64_t ReadableLengths = UINT64_MAX;
  /// Even the pointer may be fetched only at those lengths.
  bool HasGuardedPointer = false;
  /// The old code answers at once for a length that no word has.
  bool IsLengthTestedFirst = false;
  /// The old code must handle a string that has a byte over 127 in reach.
  bool NeedsAscii = false;
  /// Likewise a sized string that has a NUL in reach.
  bool NeedsNoNul = false;
  /// Likewise a string that fills the reach.
  bool NeedsShort = false;

  bool hasGuards() const { return NeedsAscii || NeedsNoNul || NeedsShort; }
};

} // namespace perfectswitch

#endif // PERFECTSWITCH_DESCRIBE_KEY_H
