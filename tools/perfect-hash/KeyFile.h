//===- KeyFile.h - Reading a file of keys -----------------------*- C++ -*-===//

#ifndef PERFECTHASH_TOOLS_KEYFILE_H
#define PERFECTHASH_TOOLS_KEYFILE_H

#include "Columns.h"
#include "Headings.h"

namespace perfecthash {

inline constexpr size_t MaxLineLength = 65536;

struct ReadOptions {
  /// Each line is a key, in place of holding an integer.
  bool Strings = false;
  bool IgnoreCase = false;
  /// The type of the value column. If not given, the first value decides, and
  /// there is none beside strings or a KeyColumn, unless ValueColumn is given.
  std::optional<ValueType> Values;
  /// A name or a number from 1. With either, the file is a table.
  std::string KeyColumn;
  std::string ValueColumn;
  size_t SkippedLines = 0;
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
  KeyFileReader(std::string FileName, const ReadOptions &Options);

  /// Takes the next \p Bytes. After an error the reader is of no further use.
  /// Only the first piece is searched for the marks of a gperf file.
  std::optional<Error> feed(std::string_view Bytes);
  /// The keys may still repeat.
  Result<KeyFile> finish();
  /// An error with both lines if a key of \p Read, from finish(), is repeated.
  /// A function that was built proves that none is, which saves a pass.
  std::optional<Error> checkDistinct(const KeyFile &Read) const;

private:
  std::optional<Fault> endLine(std::string_view Line);
  std::optional<Fault> addLine(std::string_view Line);
  std::optional<Fault> addStringLine(std::string_view Line);
  std::optional<Fault> addRow(const Row &R, std::string_view Line);
  std::optional<Fault> addIntegerKey(const Row &R, std::string_view Line);
  std::optional<Fault> addValue(std::string_view Value);
  std::optional<Fault> checkWhole() const;
  void addString(std::string_view Key, size_t Line);
  /// Also warns of blanks, which no quotes show to be meant.
  void addBareString(std::string_view Key, size_t Line);
  /// Counts \p Count keys, on the lines from \p Line on.
  void countKeys(size_t Line, size_t Count = 1);
  size_t lineOf(size_t Position) const;
  std::string describe(const Fault &F, const char *Kind) const;
  Error toError(const Fault &F) const { return {describe(F, "error")}; }
  void warn(const Fault &F) { File.Warnings.push_back(describe(F, "warning")); }

  std::string FileName;
  ReadOptions Options;
  std::optional<ColumnPicker> Columns;
  Headings Above;
  KeyFile File;

  /// Keys on consecutive lines.
  struct Run {
    size_t FirstPosition;
    size_t FirstLine;
  };
  std::vector<Run> Runs;

  /// The start of a line whose end has not come yet.
  std::string Unfinished;
  size_t LineNumber = 1;
  bool IsAtStart = true;
  bool IsAfterReturn = false;
  /// The lines of a Markdown fence around the keys, or 0.
  size_t FenceStart = 0;
  size_t FenceEnd = 0;
  /// The spaces on each of the blank lines since the last string. These are
  /// keys only if another follows.
  std::vector<uint32_t> BlankLines;
  bool HasWarnedOfEmpty = false;
  bool HasWarnedOfBlank = false;
  char FirstSeparator = 0;
  bool HasHugeValues = false;
  /// How many rows could be one number with a thousands separator, as 1,024.
  size_t NumLikeThousands = 0;
  /// Whether the value in such a row starts with a zero.
  bool HasPaddedValues = false;
};

} // namespace perfecthash

#endif // PERFECTHASH_TOOLS_KEYFILE_H
