//===- Headings.cpp - The rows above the first integer key ----------------===//

#include "Headings.h"
#include "Columns.h"
#include "Integers.h"
#include <algorithm>
#include <cctype>

using namespace perfecthash;
using std::string;
using std::string_view;
using std::to_string;

string perfecthash::suggestKeyColumn(string_view Line) {
  std::optional<size_t> Column = findIntegerColumn(Line);
  return Column ? "; if the keys are not first, choose their column by name or "
                  "number, as in --key-column " +
                      to_string(*Column)
                : "";
}

/// Whether a slip could have made \p Word of an integer, as with O200 or ff.
static bool isNearlyInteger(string_view Word) {
  auto Count = [&](int (*IsOfClass)(int)) {
    return std::count_if(Word.begin(), Word.end(),
                         [&](unsigned char C) { return IsOfClass(C); });
  };
  auto Digits = Count(std::isdigit), Letters = Count(std::isalpha);
  if (Digits)
    return Digits >= Letters || Word.back() == '\'' ||
           consistsOf(Word, "0123456789abcdefABCDEFxX$+-.OoIl");
  return Letters && (consistsOf(Word, "abcdefABCDEFxX$+-.") ||
                     consistsOf(Word, "OoIl") || Word.back() == '\'');
}

size_t Headings::Heading::countColumns(char Separator) const {
  Result<Cells> All = splitCells(Text, Separator);
  return All ? countFilled(*All) : 1;
}

bool Headings::Heading::isShapedLike(const Row &Other) const {
  auto IsBlank = [](char C) { return C == ' ' || C == '\t'; };
  if (Fields.Value.empty() || Other.Value.empty())
    return Fields.Value.empty() == Other.Value.empty() ||
           (Fields.Separator && Fields.Separator == Other.Separator &&
            !IsBlank(Other.Separator));
  return Fields.Separator == Other.Separator ||
         (IsBlank(Fields.Separator) && IsBlank(Other.Separator));
}

size_t Headings::countColumns(char Separator) const {
  return Rows.empty() ? 0 : Rows.back().countColumns(Separator);
}

Fault Headings::explainLackOfKeys() const {
  for (const Heading &H : Rows)
    if (string Hint = suggestKeyColumn(H.Text); KeysComeFirst && !Hint.empty())
      return {quote(H.Fields.Key) + " is not an integer" + Hint +
                  "; for words, pass --strings",
              H.Line};
  const Heading &H = Rows[Rows.size() > 1];
  return {quote(H.Fields.Key) +
              " is not an integer; for words, pass --strings, and for a long "
              "text above the keys, --skip-lines",
          H.Line};
}

std::optional<Fault> Headings::add(size_t Line, string_view Text, Row Fields) {
  Rows.push_back({Line, string(Text), std::move(Fields)});
  if (Rows.size() > MaxHeadings)
    return explainLackOfKeys();
  return std::nullopt;
}

std::optional<Fault> Headings::checkAbove(const Row &First) const {
  // A key does not stand above a header row.
  if (Rows.empty())
    return std::nullopt;
  const Heading &Last = Rows.back();
  bool IsShaped = Last.isShapedLike(First);
  if ((IsShaped && parseInteger(Last.Fields.Value)) ||
      ((IsShaped || Last.Fields.Value.empty()) &&
       isNearlyInteger(Last.Fields.Key)))
    return Fault{quote(Last.Fields.Key) +
                     " is not an integer, and the row could be a heading or a "
                     "mistyped key; correct it, or pass --skip-lines " +
                     to_string(Last.Line),
                 Last.Line};
  return std::nullopt;
}

std::optional<Fault> Headings::checkAlone() const {
  if (Rows.size() > 1 ||
      (Rows.size() == 1 && (isNearlyInteger(Rows[0].Fields.Key) ||
                            findIntegerColumn(Rows[0].Text))))
    return explainLackOfKeys();
  return std::nullopt;
}

std::optional<Fault> Headings::findDoubt(const Row &First) const {
  if (Rows.size() < 2 || !Rows.back().isShapedLike(First) ||
      !Rows[Rows.size() - 2].isShapedLike(First))
    return std::nullopt;
  const Heading &Last = Rows.back();
  return Fault{quote(Last.Text) +
                   " is skipped as a second header row; --skip-lines " +
                   to_string(Last.Line) + " confirms that",
               Last.Line};
}
