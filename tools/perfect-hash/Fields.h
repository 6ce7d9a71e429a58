//===- Fields.h - The fields of a line --------------------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_FIELDS_H
#define PERFECTHASH_TOOLS_FIELDS_H

#include "PerfectHash/Result.h"
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace perfecthash {

enum class ValueType { Integer, Text };

/// A key and the value beside it, each without its double quotes.
struct Row {
  std::string Key;
  std::string Value;
  /// What stood between them: a tab, a comma, a semicolon or a space.
  char Separator = 0;
  bool HasMoreColumns = false;

  bool isEmpty() const {
    return Key.empty() && Value.empty() && !HasMoreColumns;
  }
};

/// Splits \p Line, whose key comes first, dropping blanks and empty columns at
/// its end. A comment is dropped too, unless it could be part of a text value.
/// Without \p Values, a value is text unless it starts like an integer.
Result<Row> splitRow(std::string_view Line, std::optional<ValueType> Values);

using Cells = std::vector<std::string>;

/// Splits \p Line at each \p Separator outside double quotes, or at each run of
/// blanks if that is a space. Blanks around a cell are dropped.
Result<Cells> splitCells(std::string_view Line, char Separator);

/// The number of cells up to the last that is not empty.
size_t countFilled(const Cells &Row);

/// Whether \p Line holds nothing but blanks and a comment, if that.
bool isComment(std::string_view Line);

inline bool consistsOf(std::string_view Text, std::string_view Characters) {
  return Text.find_first_not_of(Characters) == std::string_view::npos;
}

/// Removes \p Prefix from \p Text, if it is there.
inline bool consume(std::string_view &Text, std::string_view Prefix) {
  if (Text.substr(0, Prefix.size()) != Prefix)
    return false;
  Text.remove_prefix(Prefix.size());
  return true;
}

std::string_view trim(std::string_view Text);

/// \p Text, made short and printable for a message.
std::string quote(std::string_view Text);

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_FIELDS_H
