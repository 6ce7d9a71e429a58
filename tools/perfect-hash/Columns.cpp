//===- Columns.cpp - Columns chosen by name or number ---------------------===//

#include "Columns.h"
#include "Headings.h"
#include "Integers.h"
#include "PerfectHash/StringDigest.h"
#include <algorithm>
#include <tuple>

using namespace perfecthash;
using std::string;
using std::string_view;
using std::to_string;

static bool isNumber(string_view Column) {
  return consistsOf(Column, "0123456789");
}

string perfecthash::checkColumn(const string &Column) {
  if (!isNumber(Column))
    return "";
  Result<Integer> Number = parseInteger(Column);
  return Number && Number->Bits
             ? ""
             : quote(Column) + " is neither a name nor a number from 1";
}

namespace {

struct Reading {
  char Separator;
  Cells Row;
};

} // namespace

/// The ways to split \p Line, the likeliest first: at tabs, then into the most
/// cells. If nothing splits it, \p Otherwise does.
static std::vector<Reading> getReadings(string_view Line, char Otherwise) {
  std::vector<Reading> Readings;
  for (char Separator : {'\t', ',', ';'})
    if (Result<Cells> Row = splitCells(Line, Separator); Row && Row->size() > 1)
      Readings.push_back({Separator, std::move(*Row)});
  auto Rank = [](const Reading &R) {
    return std::tuple(R.Separator == '\t', R.Row.size(), R.Separator == ',');
  };
  std::sort(Readings.begin(), Readings.end(),
            [&](auto &A, auto &B) { return Rank(A) > Rank(B); });
  if (Result<Cells> Row = splitCells(Line, Otherwise); Row && Readings.empty())
    Readings.push_back({Otherwise, std::move(*Row)});
  return Readings;
}

std::optional<size_t> perfecthash::findIntegerColumn(string_view Line) {
  for (const Reading &R : getReadings(Line, ' '))
    for (size_t Index = 1; Index < R.Row.size(); ++Index)
      if (parseInteger(R.Row[Index]))
        return Index + 1;
  return std::nullopt;
}

bool ColumnPicker::hasNames() const {
  return !isNumber(KeyColumn) || !isNumber(ValueColumn);
}

/// The index of \p Column in \p Row, or one past the end.
static Result<size_t> findColumn(const string &Column, const Cells &Row) {
  if (isNumber(Column))
    return size_t(parseInteger(Column)->Bits - 1);
  auto IsNamed = [&](string_view Cell) {
    return Cell.size() == Column.size() &&
           findMismatch(Cell, Column, /*IgnoreCase=*/true) == Cell.size();
  };
  if (std::count_if(Row.begin(), Row.end(), IsNamed) > 1)
    return Error{"several columns are named " + quote(Column) +
                 "; choose one by its number"};
  return size_t(std::find_if(Row.begin(), Row.end(), IsNamed) - Row.begin());
}

Result<bool> ColumnPicker::locate(const Cells &Row) {
  Result<size_t> Key = findColumn(KeyColumn, Row);
  Result<size_t> Value =
      ValueColumn.empty() ? Key : findColumn(ValueColumn, Row);
  if (!Key || !Value)
    return (Key ? Value : Key).error();
  KeyIndex = *Key;
  ValueIndex = *Value;
  return std::max(KeyIndex, ValueIndex) < Row.size();
}

std::optional<Error> ColumnPicker::checkNamesFound() const {
  if (Separator || Above.empty() || !hasNames())
    return std::nullopt;
  return Error{"no header row has " +
               (ValueColumn.empty() ? "the column " + quote(KeyColumn)
                                    : "both the columns " + quote(KeyColumn) +
                                          " and " + quote(ValueColumn)) +
               "; the file starts with " + quote(Above[0])};
}

std::optional<Error> ColumnPicker::findHeader(string_view Line) {
  std::vector<Reading> Readings = getReadings(Line, ',');
  if (Result<Cells> Words = splitCells(Line, ' '); Words && !HasStringKeys)
    Readings.push_back({' ', std::move(*Words)});
  for (const Reading &R : Readings) {
    Result<bool> Found = locate(R.Row);
    if (!Found)
      return Found.error();
    if (*Found) {
      Separator = R.Separator;
      NumColumns = R.Row.size();
      return std::nullopt;
    }
  }
  Above.emplace_back(Line);
  return Above.size() > MaxHeadings ? checkNamesFound() : std::nullopt;
}

char ColumnPicker::findFirstKey(string_view Line) {
  std::vector<Reading> Readings = getReadings(Line, HasStringKeys ? ',' : ' ');
  for (const Reading &R : Readings) {
    if (!*locate(R.Row) || !(HasStringKeys || parseInteger(R.Row[KeyIndex])))
      continue;
    Result<Cells> Header =
        splitCells(Above.empty() ? Line : Above.back(), R.Separator);
    NumColumns = (Header && *locate(*Header) ? *Header : R.Row).size();
    return Separator = R.Separator;
  }
  Above = {string(Line)};
  return Readings.empty() ? ',' : Readings[0].Separator;
}

Result<std::optional<Row>> ColumnPicker::pick(string_view Line) {
  const std::optional<Row> None;
  if (consistsOf(Line, Separator ? string{' ', '\t', Separator} : " \t,;"))
    return None;
  bool IsComment = !HasStringKeys && isComment(Line);
  if (IsComment && findIntegerColumn(Line) && trim(Line).substr(1, 1) != " " &&
      trim(Line)[0] == '#' && (Separator ? KeyIndex : KeyColumn != "1"))
    return Error{quote(Line) + " could be a comment or a row; put a space "
                               "after the #, or the cell in double quotes"};
  if (IsComment)
    return None;
  if (!Separator && hasNames()) {
    if (std::optional<Error> Failure = findHeader(Line))
      return *Failure;
    return None;
  }

  char SplitAt = Separator ? Separator : findFirstKey(Line);
  Result<Cells> All = splitCells(Line, SplitAt);
  if (!All)
    return All.error();
  size_t Last = std::max(KeyIndex, ValueIndex);
  if (Last >= All->size()) {
    // It is a title, unless it has a key.
    if (!Separator && !HasStringKeys && !startsLikeInteger(trim(Line)))
      return std::optional(Row{string(Line), ""});
    return Error{"there is no column " + to_string(Last + 1) +
                 ": the row has " + to_string(All->size())};
  }
  // A separator in bare text would shift the cells or cut a value short.
  bool CanShift = Last || HasStringKeys;
  if (Separator && CanShift && countFilled(*All) > NumColumns)
    return Error{"the row has " + to_string(countFilled(*All)) +
                 " columns, but the table has " + to_string(NumColumns) +
                 "; put text that holds the separator in double quotes"};
  return std::optional(Row{(*All)[KeyIndex],
                           ValueColumn.empty() ? "" : (*All)[ValueIndex],
                           SplitAt});
}
