//===- Fields.cpp - The fields of a line of integer keys ------------------===//

#include "Fields.h"
#include "PerfectHash/CSource.h"
#include <algorithm>
#include <charconv>

using namespace perfecthash;
using std::string_view;

constexpr string_view NoBreakSpace = "\xc2\xa0";

static bool consume(string_view &Text, string_view Prefix) {
  if (Text.substr(0, Prefix.size()) != Prefix)
    return false;
  Text.remove_prefix(Prefix.size());
  return true;
}

static void skipAny(string_view &Text, string_view Characters) {
  Text.remove_prefix(std::min(Text.find_first_not_of(Characters), Text.size()));
}

static void skipSpaces(string_view &Text) {
  while (consume(Text, " ") || consume(Text, NoBreakSpace)) {
  }
}

/// Whether \p Text holds nothing but a comment, if that.
static bool isFinished(string_view Text) {
  return Text.empty() || consume(Text, "#") || consume(Text, "//");
}

static Result<std::string> takeQuoted(string_view &Text) {
  std::string Field;
  // As in CSV, a doubled quote stands for one.
  while (consume(Text, "\"")) {
    size_t End = Text.find('"');
    if (End == string_view::npos)
      return Error{"a double quote is not closed on this line"};
    Field += Text.substr(0, End);
    Text.remove_prefix(End + 1);
    if (Text.substr(0, 1) == "\"")
      Field += '"';
  }
  return Field;
}

static Result<std::string> takeKey(string_view &Text) {
  if (Text.substr(0, 1) == "\"")
    return takeQuoted(Text);
  size_t End = 0;
  // A character code may hold a separator.
  if (Text.substr(0, 1) == "'")
    for (End = 1; End < Text.size() && Text[End] != '\'';)
      End += Text[End] == '\\' ? 2 : 1;
  End = std::min({Text.find_first_of(" \t,;#", End), Text.find("//", End),
                  Text.find(NoBreakSpace, End), Text.size()});
  std::string Key(Text.substr(0, End));
  Text.remove_prefix(End);
  return Key;
}

/// A value runs up to a tab, the separator or a comment after a blank.
static Result<std::string> takeValue(string_view &Text, char Separator) {
  if (Text.substr(0, 1) == "\"")
    return takeQuoted(Text);
  size_t End = 0;
  for (size_t Next = 0; Next != Text.size() && Text[Next] != '\t'; ++Next) {
    if (Text[Next] != ' ' && Text[Next] == Separator)
      break;
    if (Text[Next] != ' ')
      End = Next + 1;
    else if (isFinished(Text.substr(Next + 1)))
      break;
  }
  std::string Value(Text.substr(0, End));
  Text.remove_prefix(End);
  return Value;
}

Result<Row> perfecthash::splitRow(string_view Line) {
  Row R;
  skipAny(Line, " \t");
  skipSpaces(Line);
  // Skipped as a comment, such a row would shift the positions after it.
  for (string_view Cell :
       {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"})
    if (consume(Line, Cell))
      return Error{quote(Cell) + " is a spreadsheet's error, not a key"};
  if (isFinished(Line))
    return R;
  Result<std::string> Key = takeKey(Line);
  if (!Key)
    return Key.error();
  R.Key = std::move(*Key);

  size_t Before = Line.size();
  skipSpaces(Line);
  if (isFinished(Line))
    return R;
  if (Line[0] == '\t' || Line[0] == ',' || Line[0] == ';')
    R.Separator = Line[0];
  else if (Line.size() != Before)
    R.Separator = ' ';
  else
    return Error{"unexpected " + quote(Line) + " after " + quote(R.Key)};
  consume(Line, {&R.Separator, 1});

  // A # right after a comma starts a value such as #ff0000, not a comment.
  bool IsGlued = (R.Separator == ',' || R.Separator == ';') &&
                 Line.size() > 1 && Line[0] == '#' && Line[1] != ' ';
  skipAny(Line, " \t");
  skipSpaces(Line);
  if (!IsGlued && isFinished(Line))
    return R;
  Result<std::string> Value = takeValue(Line, R.Separator);
  if (!Value)
    return Value.error();
  R.Value = std::move(*Value);
  skipAny(Line, " \t,;");
  R.HasMoreColumns = !isFinished(Line);
  return R;
}

/// The first character is the most significant, as in C.
static Result<Integer> parseCharacters(string_view Text) {
  Error Malformed{quote(Text) +
                  " is not a code of 1 to 8 ASCII characters in single quotes"};
  string_view Rest = Text.substr(1);
  uint64_t Bits = 0;
  for (unsigned Count = 0; Count != 8; ++Count) {
    bool IsEscaped = consume(Rest, "\\");
    if (Rest.empty() || Rest[0] < ' ' || Rest[0] > '~' ||
        (IsEscaped ? Rest[0] != '\\' && Rest[0] != '\'' : Rest[0] == '\''))
      break;
    Bits = Bits << 8 | uint8_t(Rest[0]);
    Rest.remove_prefix(1);
    if (Rest == "'")
      return Integer{Bits, false};
  }
  return Malformed;
}

/// Returns whether the sign was a minus.
static bool consumeSign(string_view &Text) {
  constexpr string_view UnicodeMinus = "\xe2\x88\x92";
  return !consume(Text, "+") &&
         (consume(Text, "-") || consume(Text, UnicodeMinus));
}

bool perfecthash::startsLikeInteger(string_view Text) {
  consumeSign(Text);
  return !Text.empty() &&
         (Text[0] == '\'' || (Text[0] >= '0' && Text[0] <= '9'));
}

Result<Integer> perfecthash::parseInteger(string_view Text) {
  if (Text.substr(0, 1) == "'")
    return parseCharacters(Text);

  string_view Rest = Text;
  bool IsNegative = consumeSign(Rest);
  int Base = consume(Rest, "0x") || consume(Rest, "0X")   ? 16
             : consume(Rest, "0b") || consume(Rest, "0B") ? 2
                                                          : 10;
  uint64_t Magnitude = 0;
  auto [End, Status] =
      std::from_chars(Rest.data(), Rest.data() + Rest.size(), Magnitude, Base);
  // Source code brings C's suffixes along, and data frames a fraction of zero.
  Rest.remove_prefix(End - Rest.data());
  bool HasSuffixOnly =
      Rest == ".0" || Rest == ".00" ||
      (Rest.size() <= 3 && Rest.find_first_not_of("uUlL") == string_view::npos);
  if (Status == std::errc::invalid_argument || !HasSuffixOnly)
    return Error{quote(Text) +
                 " is not an integer such as 1000, -5, 0x1f or 'RIFF'"};
  if (Status != std::errc() || (IsNegative && Magnitude > uint64_t(1) << 63))
    return Error{quote(Text) + " overflows 64 bits"};
  return Integer{IsNegative ? -Magnitude : Magnitude, IsNegative && Magnitude};
}

std::string perfecthash::quote(string_view Text) {
  constexpr size_t MaxShown = 40;
  return toCString(Text.substr(0, MaxShown)) +
         (Text.size() > MaxShown ? "..." : "");
}
