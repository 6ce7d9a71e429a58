//===- KeyFile.cpp - Reading a file of keys -------------------------------===//

#include "KeyFile.h"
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

KeyFileReader::KeyFileReader(std::string FileName, ReadOptions Options)
    : FileName(std::move(FileName)), Options(Options) {
  File.Values = Options.Values;
}

std::string KeyFileReader::placeOf(size_t Line) const {
  return FileName + ":" + to_string(Line) + ": ";
}

Error KeyFileReader::errorAt(size_t Line, const std::string &Cause) const {
  return {placeOf(Line) + "error: " + Cause};
}

std::optional<Error> KeyFileReader::feed(string_view Bytes) {
  while (!Bytes.empty()) {
    if (std::exchange(IsAfterReturn, false) && Bytes[0] == '\n') {
      Bytes.remove_prefix(1);
      continue;
    }
    size_t Length =
        std::find_if(Bytes.begin(), Bytes.end(),
                     [](char C) { return C == '\n' || C == '\r'; }) -
        Bytes.begin();
    if (Unfinished.size() + Length > MaxLineLength)
      return errorAt(LineNumber, "the line is longer than the limit of " +
                                     to_string(MaxLineLength) + " bytes");
    Unfinished += Bytes.substr(0, Length);
    if (Length == Bytes.size())
      break;
    if (std::optional<Error> Failure = endLine(Unfinished))
      return errorAt(LineNumber, Failure->Message);
    Unfinished.clear();
    ++LineNumber;
    IsAfterReturn = Bytes[Length] == '\r';
    Bytes.remove_prefix(Length + 1);
  }
  return std::nullopt;
}

constexpr string_view ByteOrderMark = "\xef\xbb\xbf";

std::optional<Error> KeyFileReader::endLine(string_view Line) {
  if (LineNumber == 1) {
    if (Line.substr(0, 2) == "\xff\xfe" || Line.substr(0, 2) == "\xfe\xff")
      return Error{"the file is in UTF-16; save it as UTF-8"};
    if (Line.substr(0, ByteOrderMark.size()) == ByteOrderMark)
      Line.remove_prefix(ByteOrderMark.size());
  }
  if (std::optional<Error> Failure =
          Options.Strings ? addString(Line) : addRow(Line))
    return Failure;
  if (Lines.size() > MaxKeys)
    return Error{"there are more keys than the limit of " + to_string(MaxKeys)};
  return std::nullopt;
}

std::optional<Error> KeyFileReader::addString(string_view Line) {
  size_t Tab = Options.Values ? Line.find('\t') : string_view::npos;
  string_view Key = Line.substr(0, Tab);
  File.Strings.append(Key);
  Lines.push_back(LineNumber);
  // One such warning will do.
  if (!Key.empty() && (Key.back() == ' ' || Key.back() == '\t') &&
      File.Warnings.empty())
    File.Warnings.push_back(placeOf(LineNumber) +
                            "warning: the blank at the end of " + quote(Key) +
                            " is part of the key");
  EndsWithBlankLine = Line.empty();
  if (!Options.Values)
    return std::nullopt;
  if (Tab == string_view::npos)
    return Error{"expected a tab and a value after the key"};
  return addValue(Line.substr(Tab + 1));
}

static bool consistsOf(string_view Text, string_view Characters) {
  return Text.find_first_not_of(Characters) == string_view::npos;
}

/// Whether \p R holds the names of columns, and no key that is merely mistyped.
static bool isHeader(const Row &R) {
  return !R.Key.empty() && !startsLikeInteger(R.Key) &&
         !parseInteger(R.Value) &&
         !consistsOf(R.Key, "0123456789abcdefABCDEFxX$+-.");
}

static bool isLikeThousands(const Row &R, string_view Line) {
  return R.Key.size() <= 4 && R.Value.size() == 3 &&
         (R.Separator == ',' || R.Separator == ' ') &&
         consistsOf(R.Key + R.Value, "-0123456789") &&
         Line.find(R.Key + R.Separator + R.Value) != string_view::npos;
}

std::optional<Error> KeyFileReader::addRow(string_view Line) {
  Result<Row> R = splitRow(Line);
  if (!R)
    return R.error();
  bool IsExcelHint = LineNumber == 1 && R->Key == "sep=";
  if (IsExcelHint || (R->Key.empty() && R->Value.empty() && !R->HasMoreColumns))
    return std::nullopt;
  if (Lines.empty() && isHeader(*R)) {
    if (NumHeadings)
      return Error{
          quote(R->Key) +
          " is not an integer, and only one header row may come before the "
          "keys; start other lines with #, or pass --strings"};
    NumHeadings = R->Value.empty() ? 1 : 2;
    return std::nullopt;
  }

  Result<Integer> Key = parseInteger(R->Key);
  if (!Key)
    return Key.error();
  if (R->HasMoreColumns)
    return Error{
        "expected a key and at most one value, but there are more columns"};
  File.Integers.push_back(Key->Bits);
  Lines.push_back(LineNumber);

  if (Lines.size() == 1 && !File.Values && !R->Value.empty())
    File.Values =
        startsLikeInteger(R->Value) ? ValueType::Integer : ValueType::Text;
  if (!File.Values && R->Value.empty())
    return std::nullopt;
  if (!File.Values)
    return Error{"unexpected value " + quote(R->Value) + ": the key on line " +
                 to_string(Lines[0]) + " has none"};
  if (R->Value.empty() && (File.Values == ValueType::Integer || !R->Separator))
    return Error{"expected a value after the key"};
  if (isLikeThousands(*R, Line)) {
    ++NumLikeThousands;
    HasPaddedValues |= R->Value[0] == '0';
  }
  return addValue(R->Value);
}

std::optional<Error> KeyFileReader::addValue(string_view Value) {
  if (File.Values == ValueType::Text) {
    if (!Options.Values && parseInteger(Value))
      return Error{
          "the value " + quote(Value) + " is an integer, but the one on line " +
          to_string(Lines[0]) + " is not; for text, pass --values text"};
    if (Value.find('\0') != string_view::npos)
      return Error{"the value " + quote(Value) +
                   " has a NUL, which would end it"};
    File.TextValues.append(Value);
    return std::nullopt;
  }
  Result<Integer> Number = parseInteger(Value);
  if (!Number)
    return Error{"the value " + Number.error().Message +
                 "; for text, pass --values text"};
  File.HasNegativeValues |= Number->IsNegative;
  HasHugeValues |= !Number->IsNegative && Number->Bits > INT64_MAX;
  if (File.HasNegativeValues && HasHugeValues)
    return Error{
        "no 64-bit type holds both negative values and values of 2^63 or more"};
  File.IntegerValues.push_back(Number->Bits);
  return std::nullopt;
}

/// A key just below 2^64 was most likely written as a negative number.
static std::string describe(uint64_t Key) {
  auto Signed = static_cast<int64_t>(Key);
  return Signed < INT32_MIN ? to_string(Key) : to_string(Signed);
}

std::optional<Error> KeyFileReader::checkDistinct() const {
  std::vector<string_view> Strings = File.Strings.views();
  std::optional<Duplicate> Twice =
      Options.Strings ? findDuplicateString(Strings, Options.IgnoreCase)
                      : findDuplicate(File.Integers);
  if (!Twice)
    return std::nullopt;
  std::string Key = Options.Strings ? quote(Strings[Twice->Second])
                                    : describe(File.Integers[Twice->Second]);
  if (Key == quote(""))
    Key += ": a blank line stands for the empty string";
  return errorAt(Lines[Twice->Second], "duplicate key " + Key + "\n" +
                                           placeOf(Lines[Twice->First]) +
                                           "note: it first appears here");
}

Result<KeyFile> KeyFileReader::finish() {
  if (!Unfinished.empty() && (LineNumber != 1 || Unfinished != ByteOrderMark))
    if (std::optional<Error> Failure = feed("\n"))
      return *Failure;
  bool SeemsOneColumn = NumHeadings ? NumHeadings == 1 : HasPaddedValues;
  if (SeemsOneColumn && !Options.Values && NumLikeThousands &&
      NumLikeThousands == Lines.size())
    return errorAt(
        Lines[0],
        "each line could be a key and a value, or one number with a thousands "
        "separator; pass --values integer, or remove the separators");
  if (std::optional<Error> Failure = checkDistinct())
    return *Failure;
  if (EndsWithBlankLine)
    File.Warnings.push_back(
        placeOf(Lines.back()) +
        "warning: the last line is blank, so the empty string is a key");
  File.NumKeys = Lines.size();
  return std::move(File);
}
