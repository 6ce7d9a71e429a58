//===- Columns.h - Columns chosen by name or number -------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_COLUMNS_H
#define PERFECTHASH_TOOLS_COLUMNS_H

#include "Fields.h"

namespace perfecthash {

/// Why \p Column is neither a name nor a number from 1; empty if it is one.
std::string checkColumn(const std::string &Column);

/// The first column after the first, counted from 1, that holds an integer.
std::optional<size_t> findIntegerColumn(std::string_view Line);

/// Picks two columns out of each row of a table. The row that names them, or
/// else the first with a key, settles the separator and the number of columns.
class ColumnPicker {
public:
  /// \p Value is empty if there are no values.
  ColumnPicker(std::string Key, std::string Value, bool HasStringKeys)
      : KeyColumn(std::move(Key)), ValueColumn(std::move(Value)),
        HasStringKeys(HasStringKeys) {}

  /// Gives no row for a header that was looked for or for what stands above it,
  /// for a comment, and for a row of empty cells.
  Result<std::optional<Row>> pick(std::string_view Line);

  /// An error if the columns have names, and no row so far had them.
  std::optional<Error> checkNamesFound() const;

private:
  bool hasNames() const;
  /// Whether \p Row has both columns.
  Result<bool> locate(const Cells &Row);
  std::optional<Error> findHeader(std::string_view Line);
  /// Returns the separator to read \p Line by, settled or not.
  char findFirstKey(std::string_view Line);

  std::string KeyColumn;
  std::string ValueColumn;
  bool HasStringKeys;
  /// From 0. Without values, the two are the same.
  size_t KeyIndex = 0;
  size_t ValueIndex = 0;
  /// 0 until settled.
  char Separator = 0;
  size_t NumColumns = 0;
  /// The lines before that.
  std::vector<std::string> Above;
};

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_COLUMNS_H
