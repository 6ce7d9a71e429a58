//===- Fields.h - The fields of a line of integer keys ----------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_FIELDS_H
#define PERFECTHASH_TOOLS_FIELDS_H

#include "PerfectHash/Result.h"
#include <cstdint>
#include <string_view>

namespace perfecthash {

/// A key and the value beside it, each without its double quotes.
struct Row {
  std::string Key;
  std::string Value;
  /// What stood between them: a tab, a comma, a semicolon or a space.
  char Separator = 0;
  bool HasMoreColumns = false;
};

/// Splits \p Line, dropping blanks, a comment and empty columns at its end.
Result<Row> splitRow(std::string_view Line);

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

/// \p Text, made short and printable for a message.
std::string quote(std::string_view Text);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_FIELDS_H
