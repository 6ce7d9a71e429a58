//===- Fields.cpp - The fields of a line ----------------------------------===//

#include "Fields.h"
#include "Integers.h"
#include "PerfectHash/CSource.h"
#include <algorithm>

using namespace perfecthash;
using std::string_view;

constexpr string_view NoBreakSpace = "\xc2\xa0";

static void skipAny(string_view &Text, string_view Characters) {
  Text.remove_prefix(std::min(Text.find_first_not_of(Characters), Text.size()));
}

static void skipSpaces(string_view &Text) {
  while (consume(Text, " ") || consume(Text, NoBreakSpace)) {
  }
}

static std::optional<Error> findSpreadsheetError(string_view Text) {
  for (string_view Cell :
       {"#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"})
    if (consume(Text, Cell))
      return Error{quote(Cell) + " is a spreadsheet's error, not a key"};
  return std::nullopt;
}

string_view perfecthash::trim(string_view Text) {
  skipAny(Text, " \t");
  skipSpaces(Text);
  return Text.substr(0, Text.find_last_not_of(" \t") + 1);
}

bool perfecthash::isComment(string_view Line) {
  Line = trim(Line);
  // Skipped as a comment, such a row would shift the positions after it.
  if (findSpreadsheetError(Line))
    return false;
  return Line.empty() || consume(Line, "#") || consume(Line, "//");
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

/// Takes the text up to the first of \p Ends, or all that is in double quotes.
static Result<std::string> takeCell(string_view &Text, string_view Ends) {
  if (Text.substr(0, 1) == "\"")
    return takeQuoted(Text);
  string_view Cell = Text.substr(0, Text.find_first_of(Ends));
  Text.remove_prefix(Cell.size());
  return std::string(trim(Cell));
}

static Error unexpected(string_view Rest, string_view Field) {
  return {"unexpected " + quote(Rest) + " after " + quote(Field)};
}

/// \p Text up to a comment that follows a blank.
static string_view dropComment(string_view Text) {
  for (size_t Next = 1; Next < Text.size(); ++Next)
    if ((Text[Next - 1] == ' ' || Text[Next - 1] == '\t') &&
        (Text[Next] == '#' || Text.substr(Next, 2) == "//"))
      return Text.substr(0, Next);
  return Text;
}

/// Whether \p Rest, which follows \p Separator, is a comment and not a value
/// such as #ff0000.
static bool lacksValue(string_view Rest, char Separator,
                       std::optional<ValueType> Values) {
  if (!isComment(Rest))
    return false;
  bool IsTag = Rest.size() > 1 && Rest[0] == '#' && Rest[1] != ' ';
  if (Values == ValueType::Text)
    return Separator == ' ' && !IsTag;
  return !IsTag || Separator == ' ' || Separator == '\t';
}

Result<Row> perfecthash::splitRow(string_view Line,
                                  std::optional<ValueType> Values) {
  Row R;
  if (isComment(Line))
    return R;
  skipAny(Line, " \t");
  skipSpaces(Line);
  if (std::optional<Error> Failure = findSpreadsheetError(Line))
    return *Failure;
  Result<std::string> Key = takeKey(Line);
  if (!Key)
    return Key.error();
  R.Key = std::move(*Key);

  size_t Before = Line.size();
  skipSpaces(Line);
  if (!Line.empty() && consistsOf(Line.substr(0, 1), "\t,;"))
    R.Separator = Line[0];
  else if (Line.size() != Before && !lacksValue(Line, ' ', Values))
    R.Separator = ' ';
  else if (isComment(Line))
    return R;
  else
    return unexpected(Line, R.Key);
  consume(Line, {&R.Separator, 1});
  if (lacksValue(Line, R.Separator, Values))
    return R;

  Line = trim(Line);
  bool IsQuoted = Line.substr(0, 1) == "\"";
  bool IsText = Values ? Values == ValueType::Text : !startsLikeInteger(Line);
  if (!IsText && !IsQuoted)
    Line = dropComment(Line);
  char End = R.Separator == ' ' ? '\t' : R.Separator;
  Result<std::string> Value = takeCell(Line, {&End, 1});
  if (!Value)
    return Value.error();
  R.Value = std::move(*Value);
  skipAny(Line, " \t,;");
  // What follows a comma in bare text is more likely the rest of that text.
  bool MayHaveComment = !IsText || IsQuoted || End == '\t';
  R.HasMoreColumns = MayHaveComment ? !isComment(Line) : !Line.empty();
  return R;
}

Result<Cells> perfecthash::splitCells(string_view Line, char Separator) {
  string_view Blanks = Separator == '\t' ? " " : " \t";
  string_view Ends = Separator == ' ' ? Blanks : string_view(&Separator, 1);
  Cells Row;
  for (;;) {
    skipAny(Line, Blanks);
    Result<std::string> Cell = takeCell(Line, Ends);
    if (!Cell)
      return Cell.error();
    Row.push_back(std::move(*Cell));
    skipAny(Line, Blanks);
    if (Line.empty())
      return Row;
    if (Separator != ' ' && !consume(Line, Ends))
      return unexpected(Line, Row.back());
  }
}

size_t perfecthash::countFilled(const Cells &Row) {
  return Row.rend() - std::find_if(Row.rbegin(), Row.rend(),
                                   [](auto &Cell) { return !Cell.empty(); });
}

std::string perfecthash::quote(string_view Text) {
  constexpr size_t MaxShown = 40;
  return toCString(Text.substr(0, MaxShown)) +
         (Text.size() > MaxShown ? "..." : "");
}
