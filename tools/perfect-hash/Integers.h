//===- Integers.h - The spellings of an integer -----------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_INTEGERS_H
#define PERFECTHASH_TOOLS_INTEGERS_H

#include "PerfectHash/Result.h"
#include <cstdint>
#include <string_view>
#include <vector>

namespace perfecthash {

struct Integer {
  /// In two's complement.
  uint64_t Bits;
  bool IsNegative;
};

/// Reads a decimal, hexadecimal or binary number, or a character code such as
/// 'RIFF', from -2^63 to 2^64 - 1.
Result<Integer> parseInteger(std::string_view Text);

/// Whether \p Text begins like an integer, if perhaps a faulty one.
bool startsLikeInteger(std::string_view Text);

/// Moves up to \p Limit lines that hold only decimal digits from the start of
/// \p Text to \p Numbers, and returns how many. It is the short cut for large
/// files, and may leave any line to parseInteger().
size_t takeDecimalLines(std::string_view &Text, std::vector<uint64_t> &Numbers,
                        size_t Limit);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_INTEGERS_H
