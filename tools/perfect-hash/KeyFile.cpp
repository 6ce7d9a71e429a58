//===- KeyFile.cpp - Reading a file of keys -------------------------------===//

#include "KeyFile.h"
#include "Gperf.h"
#include "Integers.h"
#include "PerfectHash/StringFunction.h"
#include <algorithm>
#include <utility>

using namespace perfecthash;
using std::string_view;
using std::to_string;

std::vector<string_view> StringList::views() const {
  std::vector<string_view> Views;
  Views.reserve(Ends.size());
  size_t Start = 0;
  for (size_t End : Ends) {
    Views.emplace_back(Text.data() + Start, End - Start);
    Start = End;
  }
  return Views;
}

KeyFileReader::KeyFileReader(std::string FileName, const ReadOptions &Options)
    : FileName(std::move(FileName)), Options(Options),
      Above(/*KeysComeFirst=*/Options.KeyColumn.empty()) {
  File.Values = Options.Values;
  if (!Options.KeyColumn.empty() || !Options.ValueColumn.empty())
    Columns.emplace(Options.KeyColumn.empty() ? "1" : Options.KeyColumn,
                    Options.ValueColumn, Options.Strings);
}

std::string KeyFileReader::describe(const Fault &F, const char *Kind) const {
  return FileName + ":" + to_string(F.Line ? F.Line : LineNumber) + ": " +
         Kind + ": " + F.Cause;
}

void KeyFileReader::countKeys(size_t Line, size_t Count) {
  if (Count && (Runs.empty() || Line - Runs.back().FirstLine !=
                                    File.NumKeys - Runs.back().FirstPosition))
    Runs.push_back({File.NumKeys, Line});
  File.NumKeys += Count;
}

size_t KeyFileReader::lineOf(size_t Position) const {
  const Run &R = *std::find_if(Runs.rbegin(), Runs.rend(), [&](const Run &R) {
    return R.FirstPosition <= Position;
  });
  return R.FirstLine + (Position - R.FirstPosition);
}

constexpr string_view ByteOrderMark = "\xef\xbb\xbf";

std::optional<Error> KeyFileReader::feed(string_view Bytes) {
  if (string_view Start = Bytes; std::exchange(IsAtStart, false)) {
    consume(Start, ByteOrderMark);
    if (std::optional<Fault> F = checkNotGperf(Start))
      return toError(*F);
  }
  while (!Bytes.empty()) {
    if (std::exchange(IsAfterReturn, false) && consume(Bytes, "\n"))
      continue;
    if (!File.Integers.empty() && !File.Values && !Columns && !FenceEnd &&
        Unfinished.empty()) {
      size_t Count =
          takeDecimalLines(Bytes, File.Integers, MaxKeys - File.NumKeys);
      countKeys(LineNumber, Count);
      LineNumber += Count;
    }
    size_t Length =
        std::find_if(Bytes.begin(), Bytes.end(),
                     [](char C) { return C == '\n' || C == '\r'; }) -
        Bytes.begin();
    if (Unfinished.size() + Length > MaxLineLength)
      return toError({"the line is longer than the limit of " +
                      to_string(MaxLineLength) + " bytes"});
    Unfinished += Bytes.substr(0, Length);
    if (Length == Bytes.size())
      break;
    if (std::optional<Fault> F = endLine(Unfinished))
      return toError(*F);
    if (File.NumKeys + BlankLines.size() > MaxKeys)
      return toError(
          {"there are more keys than the limit of " + to_string(MaxKeys)});
    Unfinished.clear();
    ++LineNumber;
    IsAfterReturn = Bytes[Length] == '\r';
    Bytes.remove_prefix(Length + 1);
  }
  return std::nullopt;
}

std::optional<Fault> KeyFileReader::endLine(string_view Line) {
  if (LineNumber == 1) {
    if (consume(Line, "\xff\xfe") || consume(Line, "\xfe\xff"))
      return Fault{"the file is in UTF-16; save it as UTF-8"};
    consume(Line, ByteOrderMark);
  }
  if (LineNumber <= Options.SkippedLines || (FenceEnd && trim(Line).empty()))
    return std::nullopt;
  if (FenceEnd)
    return Fault{"unexpected " + quote(Line) +
                 " after the Markdown fence around the keys"};
  if (FenceStart && trim(Line) == "```")
    FenceEnd = LineNumber;
  else if (!FenceStart && !File.NumKeys && trim(Line).substr(0, 3) == "```")
    FenceStart = LineNumber;
  else
    return addLine(Line);
  BlankLines.clear();
  return std::nullopt;
}

std::optional<Fault> KeyFileReader::addLine(string_view Line) {
  if (Options.Strings && !Columns)
    return addStringLine(Line);
  // Excel's hint is no heading.
  if (LineNumber == 1 && Line.size() == 5 && Line.substr(0, 4) == "sep=")
    return std::nullopt;
  if (Columns) {
    Result<std::optional<Row>> R = Columns->pick(Line);
    if (!R)
      return Fault{R.error().Message};
    return *R ? addRow(**R, Line) : std::nullopt;
  }
  Result<Row> R = splitRow(Line, File.Values);
  // Under a header of two columns, #ff0000 is no comment.
  if (R && !File.NumKeys && !File.Values && R->Value.empty() && R->Separator &&
      R->Separator != ' ' && Above.countColumns(R->Separator) > 1)
    R = splitRow(Line, ValueType::Text);
  if (!R)
    return Fault{R.error().Message};
  return R->isEmpty() ? std::nullopt : addRow(*R, Line);
}

void KeyFileReader::addString(string_view Key, size_t Line) {
  File.Strings.append(Key);
  countKeys(Line);
}

void KeyFileReader::addBareString(string_view Key, size_t Line) {
  addString(Key, Line);
  // One warning of each kind will do.
  if (Key.empty() && !Options.Values && !std::exchange(HasWarnedOfEmpty, true))
    warn({"the line is blank, so the empty string is a key", Line});
  if (!Key.empty() && (Key.back() == ' ' || Key.back() == '\t') &&
      !std::exchange(HasWarnedOfBlank, true))
    warn({"the blank at the end of " + quote(Key) + " is part of the key",
          Line});
}

std::optional<Fault> KeyFileReader::addStringLine(string_view Line) {
  if (consistsOf(Line, " ")) {
    BlankLines.push_back(Line.size());
    return std::nullopt;
  }
  const char *NoValue = "expected a tab and a value after the key";
  size_t Blank = LineNumber - BlankLines.size();
  if (Options.Values && !BlankLines.empty())
    return Fault{NoValue, Blank};
  for (uint32_t NumSpaces : std::exchange(BlankLines, {}))
    addBareString(std::string(NumSpaces, ' '), Blank++);

  size_t Tab = Options.Values ? Line.find('\t') : string_view::npos;
  addBareString(Line.substr(0, Tab), LineNumber);
  if (!Options.Values)
    return std::nullopt;
  if (Tab == string_view::npos)
    return Fault{NoValue};
  return addValue(Line.substr(Tab + 1));
}

static bool isLikeThousands(const Row &R, string_view Line) {
  return R.Key.size() <= 4 && R.Value.size() == 3 &&
         (R.Separator == ',' || R.Separator == ' ') &&
         consistsOf(R.Key + R.Value, "-0123456789") &&
         Line.find(R.Key + R.Separator + R.Value) != string_view::npos;
}

std::optional<Fault> KeyFileReader::addRow(const Row &R, string_view Line) {
  if (Options.Strings)
    addString(R.Key, LineNumber);
  else if (!File.NumKeys && !R.Key.empty() && !startsLikeInteger(R.Key))
    return Above.add(LineNumber, Line, R);
  else if (std::optional<Fault> F = addIntegerKey(R, Line))
    return F;
  if (Columns)
    return Options.ValueColumn.empty() ? std::nullopt : addValue(R.Value);

  if (!File.Values && R.Value.empty())
    return std::nullopt;
  if (!File.Values && File.NumKeys > 1)
    return Fault{"unexpected value " + quote(R.Value) + ": the key on line " +
                 to_string(lineOf(0)) + " has none"};
  if (!R.Separator)
    return Fault{"expected a value after the key"};
  // Such as "2024 status codes".
  if (File.NumKeys == 2 && File.Values == ValueType::Text &&
      FirstSeparator == ' ' && (R.Separator == ',' || R.Separator == ';'))
    return Fault{"the row could be a title or a key and its value; give it "
                 "the next row's separator, or pass --skip-lines " +
                     to_string(lineOf(0)),
                 lineOf(0)};
  if (isLikeThousands(R, Line)) {
    ++NumLikeThousands;
    HasPaddedValues |= R.Value[0] == '0';
  }
  return addValue(R.Value);
}

std::optional<Fault> KeyFileReader::addIntegerKey(const Row &R,
                                                  string_view Line) {
  Result<Integer> Key = parseInteger(R.Key);
  if (!Key)
    return Fault{Key.error().Message + (Columns ? "" : suggestKeyColumn(Line))};
  if (!File.NumKeys) {
    if (std::optional<Fault> F = Above.checkAbove(R))
      return F;
    if (std::optional<Fault> Doubt = Above.findDoubt(R))
      warn(*Doubt);
    FirstSeparator = R.Separator;
  }
  if (R.HasMoreColumns)
    return Fault{
        "expected a key and at most one value, but there are more columns; "
        "choose by name or number with --key-column and --value-column, or put "
        "text that holds the separator in double quotes"};
  File.Integers.push_back(Key->Bits);
  countKeys(LineNumber);
  return std::nullopt;
}

std::optional<Fault> KeyFileReader::addValue(string_view Value) {
  if (!File.Values)
    File.Values =
        startsLikeInteger(Value) ? ValueType::Integer : ValueType::Text;
  if (File.Values == ValueType::Text) {
    if (!Options.Values && parseInteger(Value))
      return Fault{
          "the value " + quote(Value) + " is an integer, but the one on line " +
          to_string(lineOf(0)) + " is not; for text, pass --values text"};
    if (Value.find('\0') != string_view::npos)
      return Fault{"the value " + quote(Value) +
                   " has a NUL, which would end it"};
    File.TextValues.append(Value);
    return std::nullopt;
  }
  if (Value.empty())
    return Fault{"expected a value after the key"};
  Result<Integer> Number = parseInteger(Value);
  if (!Number)
    return Fault{"the value " + Number.error().Message +
                 "; for text, pass --values text"};
  File.HasNegativeValues |= Number->IsNegative;
  HasHugeValues |= !Number->IsNegative && Number->Bits > INT64_MAX;
  if (File.HasNegativeValues && HasHugeValues)
    return Fault{
        "no 64-bit type holds both negative values and values of 2^63 or more"};
  File.IntegerValues.push_back(Number->Bits);
  return std::nullopt;
}

/// A key just below 2^64 was most likely written as a negative number.
static std::string spell(uint64_t Key) {
  auto Signed = static_cast<int64_t>(Key);
  return Signed < INT32_MIN ? to_string(Key) : to_string(Signed);
}

std::optional<Error> KeyFileReader::checkDistinct(const KeyFile &Read) const {
  std::vector<string_view> Strings = Read.Strings.views();
  std::optional<Duplicate> Twice =
      Options.Strings ? findDuplicateString(Strings, Options.IgnoreCase)
                      : findDuplicate(Read.Integers);
  if (!Twice)
    return std::nullopt;
  std::string Key = Options.Strings ? quote(Strings[Twice->Second])
                                    : spell(Read.Integers[Twice->Second]);
  if (Key == quote("") && !Columns)
    Key += ": a blank line stands for the empty string";
  return Error{
      describe({"duplicate key " + Key, lineOf(Twice->Second)}, "error") +
      "\n" + describe({"it first appears here", lineOf(Twice->First)}, "note")};
}

std::optional<Fault> KeyFileReader::checkWhole() const {
  if (FenceStart && !FenceEnd)
    return Fault{"this Markdown fence is not closed", FenceStart};
  if (std::optional<Error> Lack =
          Columns ? Columns->checkNamesFound() : std::nullopt)
    return Fault{Lack->Message, LineNumber - 1};
  if (!File.NumKeys)
    return Above.checkAlone();
  if (Options.Values || NumLikeThousands != File.NumKeys)
    return std::nullopt;
  size_t NumHeadings = Above.countColumns(FirstSeparator);
  if (NumHeadings ? NumHeadings == 1 : HasPaddedValues)
    return Fault{
        "each line could be a key and a value, or one number with a thousands "
        "separator; pass --values integer, or remove the separators",
        lineOf(0)};
  return std::nullopt;
}

Result<KeyFile> KeyFileReader::finish() {
  if (!Unfinished.empty())
    if (std::optional<Error> Failure = feed("\n"))
      return *Failure;
  if (std::optional<Fault> F = checkWhole())
    return toError(*F);
  if (std::any_of(BlankLines.begin(), BlankLines.end(),
                  [](uint32_t NumSpaces) { return NumSpaces; }))
    warn({"lines of spaces at the end are not keys",
          LineNumber - BlankLines.size()});
  if (!File.NumKeys)
    File.Warnings.push_back(
        FileName + ": warning: there are no keys, so every lookup gives -1");
  // With no row to go by, the function for values is still declared.
  if (!File.Values && !Options.ValueColumn.empty())
    File.Values = ValueType::Text;
  return std::move(File);
}
