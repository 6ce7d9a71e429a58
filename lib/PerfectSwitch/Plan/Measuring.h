//===- Measuring.h - How the end of a string is found -----------*- C++ -*-===//
//
// The planner prices these choices, and the rewrite follows them.
//
//===----------------------------------------------------------------------===//

#ifndef PERFECTSWITCH_PLAN_MEASURING_H
#define PERFECTSWITCH_PLAN_MEASURING_H

#include "Describe/Key.h"
#include "Target.h"

namespace perfectswitch {

inline constexpr unsigned BlockBytes = 16;

struct Measuring {
  Measuring(const StringKey &Key, const TargetInfo &Target);

  enum Way : uint8_t { NotAtAll, InBlocks, ByMemchr, ByLoop };
  Way How = NotAtAll;
  /// The string is looked up with its NUL, as that takes fewer reads.
  bool CountsNul = false;
  /// The most bytes that are searched.
  size_t Limit;
  /// The search also stops at a byte over 127.
  bool ChecksAscii = false;

  /// How many aligned blocks those bytes can lie in.
  unsigned countBlocks() const {
    return (Limit + 2 * BlockBytes - 2) / BlockBytes;
  }
};

/// At a page's end, words are followed in this many lists, of which a string's
/// first byte picks one. It is a power of two.
unsigned countWordLists(size_t NumWords);

} // namespace perfectswitch

#endif // PERFECTSWITCH_PLAN_MEASURING_H
