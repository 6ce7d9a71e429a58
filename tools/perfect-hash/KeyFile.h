//===- KeyFile.h - Reading a file of keys -----------------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_KEYFILE_H
#define PERFECTHASH_TOOLS_KEYFILE_H

#include "Fields.h"
#include <optional>
#include <vector>

namespace perfecthash {

inline constexpr size_t MaxLineLength = 65536;

enum class ValueType { Integer, Text };

struct ReadOptions {
  /// Each line is a key, in place of holding an integer.
  bool Strings = false;
  bool IgnoreCase = false;
  /// The type of the value column. If not given, the first value decides, and
  /// strings have none.
  std::optional<ValueType> Values;
};

/// Strings stored end to end.
class StringList {
public:
  void append(std::string_view String) {
    Text += String;
    Ends.push_back(Text.size());
  }
  /// Valid until the next append().
  std::vector<std::string_view> views() const;

private:
  std::string Text;
  std::vector<size_t> Ends;
};

/// The keys, and the values if there are any, in the order of the file.
struct KeyFile {
  std::vector<uint64_t> Integers;
  StringList Strings;
  std::optional<ValueType> Values;
  std::vector<uint64_t> IntegerValues;
  bool HasNegativeValues = false;
  StringList TextValues;
  size_t NumKeys = 0;
  /// About keys that may not have been meant as they stand.
  std::vector<std::string> Warnings;
};

/// Reads a file piece by piece, so that one past the limits is refused at once.
/// Messages have the form `file:line: error: cause`.
class KeyFileReader {
public:
  KeyFileReader(std::string FileName, ReadOptions Options);

  /// Takes the next \p Bytes. After an error the reader is of no further use.
  std::optional<Error> feed(std::string_view Bytes);
  /// The keys are distinct.
  Result<KeyFile> finish();

private:
  std::optional<Error> endLine(std::string_view Line);
  std::optional<Error> addString(std::string_view Line);
  std::optional<Error> addRow(std::string_view Line);
  std::optional<Error> addValue(std::string_view Value);
  std::optional<Error> checkDistinct() const;
  std::string placeOf(size_t Line) const;
  Error errorAt(size_t Line, const std::string &Cause) const;

  std::string FileName;
  ReadOptions Options;
  KeyFile File;
  /// The line of each key.
  std::vector<size_t> Lines;
  /// The start of a line whose end has not come yet.
  std::string Unfinished;
  size_t LineNumber = 1;
  bool IsAfterReturn = false;
  /// The columns that the header row names, up to two.
  unsigned NumHeadings = 0;
  bool EndsWithBlankLine = false;
  bool HasHugeValues = false;
  /// How many rows could be one number with a thousands separator, as 1,024.
  size_t NumLikeThousands = 0;
  /// Whether the value in such a row starts with a zero.
  bool HasPaddedValues = false;
};

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_KEYFILE_H
